"""The Markdown parser, set up for cards. It is loaded on first need, as it delays the start."""

from markdown_it import MarkdownIt


class _CardMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Anything else is likelier to be notation, such as E[Y](x)."""
        return url.lower().startswith(("http://", "https://"))


MARKDOWN = (
    _CardMarkdown("commonmark", {"html": False, "breaks": True, "xhtmlOut": False})
    .enable(["table", "strikethrough"])
    .disable(["autolink", "code", "image", "lheading", "reference"])
)
