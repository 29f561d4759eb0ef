"""Following a row down a tree, written out."""

from collections.abc import Sequence
from fractions import Fraction

from studytool.content.numbers import in_full
from studytool.trees import Node, Tree
from studytool.working.wording import condition


def route(tree: Tree, row: Sequence[Fraction], leaf: Node) -> str:
    """A numbered list with one line per question."""
    lines = []
    for number, (node, left) in enumerate(tree.turns_to(leaf), 1):
        assert node.split is not None
        asked, value = condition(tree, node.split), row[node.split.predictor]
        reply = "yes, go left" if left else "no, go right"
        if value == node.split.cut:
            reply = f"not less than itself, so {reply}"
        lines.append(f"{number}. Is {asked}? It is {in_full(value)}: {reply}.")
    return "\n".join(lines)
