from studytool.tui.text_box import TextBox as AnswerBox

__all__ = ["AnswerBox"]
