"""Weakest-link pruning: one step, the whole sequence, by errors, and how many subtrees it skips."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import prod
from random import Random
from string import ascii_uppercase
from typing import Any

from studytool.content.blocks import Block, Heading, Table, TreeFigure
from studytool.content.list_parts import OrderPart, SetPart
from studytool.content.numbers import counted, shown
from studytool.content.parts import ChoicePart, Mistake, NumberPart, Part
from studytool.content.problem import Problem, generator, require
from studytool.trees import Link, Node, PruningPath, Tree, grow, links, prune, pruning_path
from studytool.working.pruning import link_table
from studytool.working.wording import added, equals, loss_name

from .support.pruning_support import (
    RSS_KEY,
    TIE_RULE,
    Lettering,
    alpha_for_any_step,
    best_size_part,
    clear_least,
    costs_compared,
    least_loss_by_size,
    story,
    whole_tree,
)

CLASSES = (
    ("emails", ("spam", "work", "private")),
    ("loans", ("repaid", "late", "lost")),
    ("patients", ("flu", "cold", "allergy")),
    ("apples", ("ripe", "unripe", "rotten")),
    ("birds", ("finch", "robin", "wren")),
)


@generator(version=1)
def find_weakest_link(rng: Random, level: int) -> Problem:
    tree = whole_tree(rng, level + 2)
    # Left to chance, the weakest link would nearly always sit just above two leaves.
    require(_weakest(links(tree)).branch_leaves > 2 or rng.random() < 0.6)
    letters = Lettering(tree)
    parts, working = _one_step(tree, letters)
    return Problem([f"{story(rng)} {RSS_KEY}", letters.figure(tree.root)], parts, working)


def _one_step(tree: Tree, letters: Lettering) -> tuple[list[Part[Any]], list[Block]]:
    """Each link's strength, then the weakest."""
    found = sorted(links(tree), key=lambda link: letters.of(link.node))
    weakest, names = _weakest(found), [letters.of(link.node) for link in found]

    def least(*strengths: Fraction) -> str:
        (name,) = (n for n, s in zip(names, strengths, strict=True) if s == min(strengths))
        return name

    choice = ChoicePart(
        "Which node is collapsed first?",
        letters.of(weakest.node),
        hint="The weakest link gives up the least for each leaf that it removes.",
        mistakes=[
            Mistake(slip, letters.of(link.node), why) for link, slip, why in _not_weakest(found)
        ],
        follows=least,
        options=names,
    )
    return [*(_strength_part(tree, link, letters.of(link.node)) for link in found), choice], [
        _strength_rule(tree),
        _lettered_links(tree, letters),
        f"The weakest link is **{choice.value}**, as its strength is the least. "
        f"Collapsing it gives a tree with {_leaves(len(tree.leaves) - weakest.branch_leaves + 1)}.",
    ]


def _weakest(found: Sequence[Link]) -> Link:
    clear_least(link.strength for link in found)
    return min(found, key=lambda link: link.strength)


def _leaves(count: int) -> str:
    return counted(count, "leaf", "leaves")


def _rise(link: Link) -> Fraction:
    return link.node.loss - link.branch_loss


def _not_weakest(found: Sequence[Link]) -> Iterator[tuple[Link, str, str]]:
    weakest = _weakest(found)
    for link in found:
        if link is weakest:
            continue
        if _rise(link) == min(map(_rise, found)):
            why = (
                "That node's collapse adds the least in all, but what counts is the rise per leaf."
            )
            yield link, "least-raw-rise", why
        elif link.strength == max(other.strength for other in found):
            yield link, "strongest-link", "That is the strongest link. The weakest goes first."
        elif link.branch_leaves == 2 < weakest.branch_leaves:
            why = "A node higher up is weaker. Compare all nodes, not only those above two leaves."
            yield link, "bottom-links-only", why
        else:
            yield link, "stronger-link", "Another node gives up less for each leaf removed."


def _strength_rule(tree: Tree) -> str:
    loss = loss_name(tree)
    return (
        f"A node's strength is the rise in {loss} for each leaf removed: its {loss} as a leaf, "
        "minus the total of the leaves below it, over one less than the number of those leaves."
    )


def _lettered_links(tree: Tree, letters: Lettering) -> Table:
    table = link_table(tree)
    rows = [
        [letters.of(link.node), *row[1:]] for link, row in zip(links(tree), table.rows, strict=True)
    ]
    assert table.highlight is not None
    return Table(table.header, sorted(rows), sorted(rows).index(rows[table.highlight]))


def _strength_part(tree: Tree, link: Link, letter: str) -> NumberPart:
    loss = loss_name(tree)
    return NumberPart(
        f"What is the strength of the link at {letter}?",
        link.strength,
        hint=f"Find the rise in {loss} if {letter} became a leaf. Divide by the leaves lost.",
        mistakes=_strength_mistakes(tree, link),
    )


def _strength_mistakes(tree: Tree, link: Link) -> list[Mistake[Fraction]]:
    node, rise, lost = link.node, _rise(link), link.branch_leaves - 1
    cure = f"Divide by the leaves lost: {lost + 1} become 1, so by {lost}."
    mistakes = [
        Mistake("not-divided", rise, f"That is the whole rise in {loss_name(tree)}. {cure}"),
        Mistake("divided-by-leaves", rise / (lost + 1), f"You divided by {lost + 1}. {cure}"),
        Mistake(
            "own-split-only",
            node.loss - sum(child.loss for child in node.children),
            "That compares the node with its two children. Use all the leaves below it.",
        ),
    ]
    if len(tree.leaves) - 1 > lost + 1:
        why = f"You counted the whole tree's leaves. {cure}"
        mistakes.append(Mistake("whole-tree-leaves", rise / (len(tree.leaves) - 1), why))
    if tree.classes:
        below = [leaf for leaf in tree.leaves if leaf.rows[0] in node.rows]
        gini = node.n * node.impurity - sum(leaf.n * leaf.impurity for leaf in below)
        rates = node.loss / node.n - sum(leaf.loss / leaf.n for leaf in below)
        mistakes += [
            Mistake("pruned-by-gini", gini / lost, "You used Gini. Pruning here counts errors."),
            Mistake("unweighted-rates", rates / lost, "You used error rates. Count the errors."),
        ]
    return mistakes


@generator(version=1)
def whole_path(rng: Random, level: int) -> Problem:
    tree = whole_tree(rng, (3, rng.choice([4, 5]), 6)[level - 1])
    steps, letters = pruning_path(tree).steps, Lettering(tree)
    require(len(steps) >= (4 if level == 3 else 3))
    working: list[Block] = [f"{_strength_rule(tree)} The least strength is the next α."]
    rounds, pruned = [], tree
    while found := links(pruned):
        weakest = _weakest(found)
        rounds.append((pruned, found, weakest))
        working += [
            Heading(f"From {_leaves(len(pruned.leaves))}"),
            _lettered_links(pruned, letters),
        ]
        pruned = prune(pruned, [weakest.node])
        working.append(
            f"Collapse {letters.of(weakest.node)} at **α {equals(weakest.strength)}**, "
            f"to get a tree with {_leaves(len(pruned.leaves))}."
        )
    at_first = {letters.of(link.node): link for link in rounds[0][1]}

    def alpha_part(prompt: str, index: int) -> NumberPart:
        current, found, weakest = rounds[index]
        stale = sorted(link.strength for link in at_first.values())[1]
        if index < 0:
            stale = at_first[letters.of(tree.root)].strength
        why = "That strength is from the full tree. Work out the nodes above each collapse afresh."
        others = [Mistake(slip, link.strength, why) for link, slip, why in _not_weakest(found)]
        if index and stale not in [other.value for other in others]:
            others.append(Mistake("not-recomputed", stale, why))
        return NumberPart(
            prompt,
            weakest.strength,
            hint="Find every node's strength in the tree as it then stands, and take the least.",
            mistakes=[*others, *_strength_mistakes(current, weakest)],
        )

    def after(first: Fraction) -> PruningPath:
        """The rest of the path, once the node with the student's first alpha has gone."""
        (node,) = (k.node for k in at_first.values() if abs(k.strength - first) <= Fraction(1, 100))
        return pruning_path(prune(tree, [node]))

    def sizes_after(first: Fraction) -> tuple[int, ...]:
        return len(tree.leaves), *(step.leaves for step in after(first).steps)

    sizes, every = tuple(step.leaves for step in steps), range(len(tree.leaves), 0, -1)
    skipped = frozenset(every) - set(sizes)
    skips = "A collapse removes a whole branch, so it can take several leaves at once."
    hint = "Keep collapsing the weakest link, and note the number of leaves each time."
    parts: list[Part[Any]] = [
        alpha_part("At which α does the first collapse happen?", 0),
        replace(
            alpha_part("At which α does the second?", 1), follows=lambda a: after(a).steps[1].alpha
        ),
    ]
    if level == 2:
        parts.append(
            OrderPart(
                "List the number of leaves of each tree, from the full tree to the root.",
                sizes,
                hint,
                [Mistake("one-leaf-a-step", tuple(every), skips)],
                follows=lambda first, _: sizes_after(first),
            )
        )
    elif level == 3:
        parts += [
            replace(
                alpha_part("From which α is only the root left?", -1),
                follows=lambda first, _: after(first).steps[-1].alpha,
            ),
            SetPart(
                "Which numbers of leaves are never chosen? List them, or type none.",
                skipped,
                hint,
                [Mistake("one-leaf-a-step", frozenset(), skips)],
                follows=lambda first, *_: frozenset(every) - set(sizes_after(first)),
            ),
        ]
    listed = ", ".join(map(str, sorted(skipped))) or "none"
    return Problem(
        [
            f"{story(rng)} {RSS_KEY} Prune it by weakest links, down to the root. "
            "The penalty on RSS is α per leaf.",
            letters.figure(tree.root),
        ],
        parts,
        [
            *working,
            f"The numbers of leaves are **{', '.join(map(str, sizes))}**.\n"
            "The trees take over at α of "
            f"**{', '.join(shown(step.alpha) for step in steps)}**."
            + f" Sizes never chosen: **{listed}**."
            * (level > 1),
        ],
    )


@generator(version=1)
def prune_by_errors(rng: Random, level: int) -> Problem:
    things, classes = rng.choice(CLASSES)
    names = sorted(classes[: 3 if level == 3 else 2])
    tree = _classifier(rng, names, leaves=(3, 4, 4)[level - 1], most=(9, 16, 12)[level - 1])
    letters = Lettering(tree)

    def counts(node: Node) -> str:
        return "/".join(map(str, node.counts.values()))

    drawn = letters.figure(tree.root, lambda node: counts(node) * (level < 3 or node.is_leaf))
    text = (
        f"A tree sorts {things} into classes. Each {'leaf' if level == 3 else 'node'} shows its "
        f"training rows as {'/'.join(names)}; the questions are left out. The tree was grown by "
        "Gini, and is pruned by its number of errors."
    )
    parts: list[Part[Any]] = [_errors_part("How many errors does the full tree make?", tree)]
    working: list[Block] = [
        "As a leaf, a node predicts its largest class. Its other rows are errors.",
        letters.figure(tree.root, lambda node: f"{counts(node)}, {node.loss} wrong"),
        f"The full tree's errors: {added(leaf.loss for leaf in tree.leaves)} = **{tree.loss}**.",
    ]
    if level == 1:
        link = links(tree)[1]
        pruned, low = prune(tree, [link.node]), letters.of(link.node)
        parts += [
            _errors_part(f"How many does it make once {low} is collapsed into a leaf?", pruned),
            replace(_strength_part(tree, link, low), follows=lambda before, after: after - before),
        ]
        working += [
            f"With {low} collapsed: {added(leaf.loss for leaf in pruned.leaves)} "
            f"= **{pruned.loss}**.",
            f"{low}'s strength is the rise in errors for each leaf lost: "
            f"({pruned.loss} − {tree.loss})/1 = **{link.strength}**.",
        ]
    elif level == 2:
        asked, worked = _one_step(tree, letters)
        parts, working = asked, [*working[:2], *worked]
    else:
        path, losses = pruning_path(tree), least_loss_by_size(tree)
        alpha = alpha_for_any_step(rng, path)
        best = path.steps[path.index_at(alpha)]
        text += f"\nThe penalty is α = {alpha} per leaf. {TIE_RULE}"
        hint = "Add up the counts at each node. Then compare errors + α × leaves for each subtree."
        parts += [
            best_size_part(losses, alpha, best.leaves, hint),
            replace(
                _errors_part("How many errors does that subtree make?", path.subtree(alpha)),
                follows=lambda _, leaves: losses[leaves],
            ),
        ]
        working += [
            "Of each size, only the subtree with the fewest errors can win.",
            costs_compared(tree, alpha, best.leaves),
            f"The cheapest has **{_leaves(best.leaves)}** and makes **{best.loss}** errors.",
        ]
    return Problem([text, drawn], parts, working)


def _classifier(rng: Random, classes: Sequence[str], leaves: int, most: int) -> Tree:
    rows, labels, first = [], [], rng.randrange(len(classes))
    for position in range(leaves):
        # Neighbours mostly vote differently, or few splits would save any errors.
        first += rng.random() < 0.85
        largest = rng.randint(4, most)
        for index, name in enumerate(classes):
            count = largest if index == first % len(classes) else rng.randint(0, largest // 2)
            rows += [position] * count
            labels += [name] * count
    tree = grow(rows, labels, criterion="gini")
    require(len(tree.leaves) == leaves and len(tree.classes) == len(classes) and tree.loss > 1)
    require(tree.loss < tree.root.loss)
    return tree


def _errors_part(prompt: str, tree: Tree) -> NumberPart:
    errors, n = tree.loss, tree.root.n
    return NumberPart(
        prompt,
        errors,
        hint="In each leaf, count the rows that are not of its largest class.",
        mistakes=[
            Mistake("counted-correct", n - errors, "Those rows are right. Count the others."),
            Mistake("rate-for-count", errors / n, "That is the error rate. Give the count."),
            Mistake(
                "errors-at-the-root",
                tree.root.loss,
                "That is with one class for all rows. Each leaf predicts its own largest class.",
            ),
        ],
        places=None,
    )


@generator(version=1, distinct=30)
def count_subtrees(rng: Random, level: int) -> Problem:
    leaves = rng.choice([(4, 5, 6), (6, 7, 8), (9, 10)][level - 1])
    root = _shape(rng, leaves, iter(ascii_uppercase))
    nodes = list(_internal(root))
    require(_height(root) <= 4)
    require(level == 1 or all(branch.branches for branch in root.branches))
    parts = [_count_part(root, "How many subtrees does the whole tree have?")]
    if level > 1:
        parts = [
            *(
                _count_part(b, f"How many subtrees does the branch from {b.label} down have?")
                for b in root.branches
            ),
            replace(parts[0], follows=lambda left, right: 1 + left * right),
        ]
    rows = [
        [node.label, f"1 + {' × '.join(str(_count(b)) for b in node.branches)} = {_count(node)}"]
        for node in reversed(nodes)
    ]
    branches = " and ".join(f"{b.label} has **{_count(b)}**" for b in root.branches)
    return Problem(
        [
            f"This tree has {leaves} leaves, shown as dots. A subtree is what is left after "
            "collapsing any of its lettered nodes into leaves. Count the unpruned tree and the "
            "top node alone as subtrees too.",
            root,
        ],
        parts,
        [
            "A leaf has 1 subtree. Any other node is either collapsed (1 way), or keeps its split "
            "with any left subtree beside any right one: 1 + left × right. From the bottom up:",
            Table(["node", "subtrees"], rows, len(rows) - 1),
            f"{branches}. " * (level > 1) + f"The whole tree has **{_count(root)}** subtrees.",
        ],
    )


def _shape(rng: Random, leaves: int, letters: Iterator[str]) -> TreeFigure:
    if leaves == 1:
        return TreeFigure("•")
    left = rng.randint(1, leaves - 1)
    return TreeFigure(next(letters), [_shape(rng, size, letters) for size in (left, leaves - left)])


def _internal(node: TreeFigure) -> Iterator[TreeFigure]:
    if node.branches:
        yield node
        for branch in node.branches:
            yield from _internal(branch)


def _height(node: TreeFigure) -> int:
    return max((1 + _height(branch) for branch in node.branches), default=0)


def _count(node: TreeFigure) -> int:
    return 1 + prod(map(_count, node.branches)) if node.branches else 1


def _count_part(node: TreeFigure, prompt: str) -> NumberPart:
    count, splits = _count(node), len(list(_internal(node)))
    slips = [
        ("top-not-collapsed", count - 1, f"One is missing. Did you count {node.label} alone?"),
        (
            "two-to-the-splits",
            2**splits,
            "Splits cannot be kept or dropped freely: one goes whenever a split above it goes.",
        ),
        (
            "one-of-each-size",
            splits + 1,
            "That is one for each size, as in a pruning sequence. Several can share a size.",
        ),
    ]
    return NumberPart(
        prompt,
        Fraction(count),
        hint="Work from the bottom up. A node is either collapsed, or keeps its split with any "
        "subtree on its left and any on its right.",
        mistakes=[Mistake(slip, Fraction(value), why) for slip, value, why in slips],
        places=None,
    )
