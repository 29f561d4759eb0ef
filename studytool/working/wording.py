"""Small phrases that all working shares."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from studytool.content.numbers import Exact, in_full, rounded, shown
from studytool.content.regions import Condition, Region
from studytool.trees import Cut, Node, Tree


def equals(value: Exact, places: int = 2) -> str:
    """`= 8.5` or `≈ 3.33`, so that no line claims more than is true."""
    return f"{'=' if rounded(value, places) == value else '≈'} {shown(value, places)}"


def added(values: Iterable[Exact], places: int = 2) -> str:
    return " + ".join(shown(value, places) for value in values)


def adds_up(values: Sequence[Exact], places: int = 2) -> bool:
    """Whether the rounded terms give the rounded total, unlike 4.67 + 8.67 and 13.33."""
    return sum(rounded(value, places) for value in values) == rounded(sum(values), places)


def as_set(values: Iterable[Fraction]) -> str:
    return "{" + ", ".join(map(in_full, values)) + "}"


def condition(tree: Tree, split: Cut, left: bool = True) -> Condition:
    return Condition(tree.names[split.predictor], "<" if left else ">=", split.cut)


def conditions_to(tree: Tree, node: Node) -> list[Condition]:
    """What each turn on the way to `node` says of a row."""
    turns = tree.turns_to(node)
    return [condition(tree, parent.split, left) for parent, left in turns if parent.split]


def region(tree: Tree, node: Node) -> Region:
    return Region.where(conditions_to(tree, node))


def leaf_names(tree: Tree) -> dict[Node, str]:
    """R1, R2 and so on, from the left."""
    return {leaf: f"R{number}" for number, leaf in enumerate(tree.leaves, 1)}
