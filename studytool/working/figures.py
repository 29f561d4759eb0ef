"""A fitted tree as a figure."""

from fractions import Fraction

from studytool.content.blocks import Beside, Block, Box, Partition, TreeFigure
from studytool.content.numbers import in_full, shown
from studytool.trees import Interval, Node, Tree
from studytool.working.wording import condition, leaf_names


def tree_figure(tree: Tree, *, places: int | None = 2, route_to: Node | None = None) -> TreeFigure:
    """Leaves show their prediction to `places` decimals, or only their names for None."""
    names = leaf_names(tree)
    route = {route_to, *(node for node, _ in tree.turns_to(route_to))} if route_to else set()

    def figure(node: Node) -> TreeFigure:
        if node.split is not None:
            label = f"{condition(tree, node.split)}?"
        else:
            label = names[node] + ("" if places is None else f": {shown(node.value, places)}")
        return TreeFigure(label, [figure(child) for child in node.children], node in route)

    return figure(tree.root)


def partition(tree: Tree, highlight: Node | None = None) -> Partition:
    """The boxes of a tree on two predictors."""
    splits = [node.split for node in tree.nodes() if node.split is not None]
    cuts = [sorted({split.cut for split in splits if split.predictor == axis}) for axis in (0, 1)]

    def edges(bounds: Interval, lines: list[Fraction]) -> tuple[int, int]:
        return (
            0 if bounds.low is None else lines.index(bounds.low) + 1,
            len(lines) + 1 if bounds.high is None else lines.index(bounds.high) + 1,
        )

    boxes = []
    for leaf, name in leaf_names(tree).items():
        box = tree.box(leaf)
        across, up = (edges(box.get(axis, Interval()), cuts[axis]) for axis in (0, 1))
        boxes.append(Box(name, *across, *up, highlight=leaf is highlight))
    x_cuts, y_cuts = ([in_full(cut) for cut in lines] for lines in cuts)
    return Partition(tree.names[0], tree.names[1], x_cuts, y_cuts, boxes)


def tree_and_boxes(tree: Tree, *, places: int | None = 2, route_to: Node | None = None) -> Block:
    drawn = tree_figure(tree, places=places, route_to=route_to)
    return Beside([drawn, partition(tree, route_to)]) if len(tree.names) == 2 else drawn
