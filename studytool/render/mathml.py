"""Maths for a page that loads nothing: browsers draw MathML themselves."""

import html
from xml.etree.ElementTree import tostring

from studytool.content.markup import Span, printable
from studytool.render.unicode_maths import fault_in, parsed

# Anything else, such as the href or style that LaTeX commands can set, is dropped.
LAYOUT_ATTRIBUTES = {
    *("accent", "columnalign", "displaystyle", "fence", "form", "linethickness", "lspace"),
    *("mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "stretchy", "width"),
}


def mathml(span: Span) -> str:
    latex = span.latex or ""
    if fault_in(latex):
        return f"<code>{html.escape(printable(latex))}</code>"
    root = parsed(latex)
    for element in root.iter():
        # latex2mathml leaves its own entities in the text, and does not escape the author's.
        element.text = printable(html.unescape(element.text or ""))
        element.attrib = {k: v for k, v in element.attrib.items() if k in LAYOUT_ATTRIBUTES}
        if element.text == "|" or element.get("accent"):
            element.set("stretchy", "false")
    root.set("display", "block" if span.display else "inline")
    return tostring(root, encoding="unicode", method="html")
