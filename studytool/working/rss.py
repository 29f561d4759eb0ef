"""Means, RSS and tables of cuts, written out."""

from collections.abc import Sequence
from fractions import Fraction

from studytool.content.blocks import Table
from studytool.content.numbers import in_full, rounded, shown
from studytool.trees import Candidate, Node, Tree
from studytool.working.wording import added, as_set, condition, equals


def mean_and_rss(name: str, node: Node) -> str:
    """From the responses in a box to its RSS. Every step is exact; only results are rounded."""
    values, mean = node.responses, node.value
    holds = f"**{name}** holds {as_set(values)}"
    if node.n == 1:
        return f"{holds}: one point is its own mean, so its RSS is 0."
    if rounded(mean) == mean:
        centre, squares = in_full(mean), [in_full((y - mean) ** 2) for y in values]
    else:
        denominator = max((y - mean).denominator for y in values) ** 2
        centre = str(mean)
        squares = [f"{(y - mean) ** 2 * denominator}/{denominator}" for y in values]
    misses = " + ".join(f"({in_full(y)} − {centre})²" for y in values)
    return (
        f"{holds}, with mean {in_full(sum(values, Fraction(0)))}/{node.n} {equals(mean)}.\n"
        f"RSS = {misses}\n"
        f"= {' + '.join(squares)} {equals(node.loss)}"
    )


def cut_table(tree: Tree, tried: Sequence[Candidate]) -> Table:
    """One row per cut, with the best marked."""
    rows = []
    for candidate in tried:
        left, right = candidate.sides()
        rows.append(
            [
                str(condition(tree, candidate.split)),
                as_set(left.responses),
                as_set(right.responses),
                added([left.loss, right.loss]),
                shown(left.loss + right.loss),
            ]
        )
    best = max(range(len(tried)), key=lambda index: tried[index].gain)
    return Table(["cut", "left", "right", "RSS of each", "total"], rows, highlight=best)
