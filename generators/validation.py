"""Cross-validation: choosing alpha, working one fold, and reading the results."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import isqrt, sqrt
from operator import mul
from random import Random
from statistics import mean
from typing import Any

from studytool.content.blocks import Block, Heading, Table
from studytool.content.numbers import counted, in_full, rounded, shown
from studytool.content.parts import ChoicePart, Mistake, NumberPart, Part
from studytool.content.problem import Problem, generator, require
from studytool.trees import (
    Tree,
    candidates,
    pruning_path,
    tied_candidates,
)
from studytool.working.cuts import cut_table
from studytool.working.wording import added, asks, equals

from .support.pruning_support import (
    alpha_for_any_step,
    clear_least,
    costs_compared,
    least_loss_by_size,
    mistake,
    story,
)
from .support.scenarios import Sample, cut_of, draw_sample, with_whole_mean

ALPHAS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40)
# Distances of the folds' errors from their mean, such that the SE is 1, 2 or 3.
FOLD_MISSES = (
    (-3, 1, 1, 1),
    (3, -1, -1, -1),
    (-3, -1, 0, 1, 3),
    (6, -2, -2, -2),
    (-5, -3, -1, 3, 6),
    (-7, -1, 1, 2, 5),
    (-7, -3, 5, 5),
    (7, 3, -5, -5),
    (-9, -3, 0, 3, 9),
)
ONE_SE = "The one-SE rule takes the smallest tree whose CV error is within one SE of the lowest."


@generator(version=1)
def cv_error(rng: Random, level: int) -> Problem:
    k, alphas = (3, rng.choice([4, 5]), 3)[level - 1], sorted(rng.sample(ALPHAS, min(level + 2, 4)))
    # With every weight 1 the cells are mean errors; otherwise they are sums over that many rows.
    weights = rng.sample([4, 6, 10], 3) if level == 3 else [1] * k
    low, base = rng.randrange(len(alphas)), rng.randint(*((5, 9) if level == 1 else (12, 22)))
    hardness = [rng.randint(0, 4) for _ in weights]
    cells = {
        alpha: [
            (base + abs(row - low) + extra) * weight + rng.randint(-3 * weight, 3 * weight)
            for extra, weight in zip(hardness, weights, strict=True)
        ]
        for row, alpha in enumerate(alphas)
    }
    errors = {alpha: Fraction(sum(row), sum(weights)) for alpha, row in cells.items()}
    clear_least(errors.values(), Fraction(1, 5))
    best = min(alphas, key=errors.__getitem__)
    luckiest = min(alphas, key=lambda alpha: min(cells[alpha]))
    require(level > 1 or errors[best].denominator == 1)
    require(level != 2 or luckiest != best)
    winners = [min(alphas, key=lambda alpha: cells[alpha][fold]) for fold in range(k)]

    def slip(alpha: Fraction) -> tuple[str, str]:
        if alpha not in errors:
            return "averaged-alphas", "You averaged each fold's best α. Average the errors instead."
        if alpha == luckiest and min(cells[luckiest]) < min(cells[best]):
            return "best-single-fold", "That α has the lowest single figure. Use all the folds."
        if alpha == alphas[0] and level == 2:
            return "training-error", "That α has the lowest training error. Use the held-out folds."
        return "higher-cv-error", f"Its CV error is {shown(errors[int(alpha)])}. Another is lower."

    wrong = sorted({*map(Fraction, alphas), Fraction(sum(winners), k)} - {best})
    row_mean = mean(map(Fraction, cells[best], weights))
    parts = [
        NumberPart(
            "Which α does cross-validation choose?",
            Fraction(best),
            hint="Add up each α's errors over all the folds, and compare the totals.",
            mistakes=[mistake(alpha, slip(alpha)) for alpha in wrong],
            places=None,
        ),
        NumberPart(
            "What is the CV error at that α?",
            errors[best],
            hint=f"Divide its total by the number of {'rows' if level == 3 else 'folds'}.",
            mistakes=[
                Mistake(
                    "sum", Fraction(sum(cells[best])), "That is the total. CV error is a mean."
                ),
                Mistake(
                    "best-single-fold", Fraction(min(cells[best])), "That is one fold. Use all."
                ),
                Mistake("mean-of-means", row_mean, "You averaged the folds' means. Pool the rows."),
                Mistake(
                    "divided-by-folds",
                    Fraction(sum(cells[best]), k),
                    "These figures are sums over rows. Divide by the rows, not the folds.",
                ),
            ],
            follows=errors.__getitem__,
        ),
    ]
    header = ["α", *(f"fold {i}" + f" ({n} rows)" * (level == 3) for i, n in enumerate(weights, 1))]
    rows = [[str(alpha), *map(str, row)] for alpha, row in cells.items()]
    given = (
        "The table gives the mean squared error on each held-out fold. The folds are equal in size."
    )
    ending = f"The lowest CV error is **{shown(errors[best])}**, at **α = {best}**."
    if level == 2:
        training = sorted(rng.sample(range(errors[best] // 3, int(errors[best])), len(alphas)))
        header, rows = (
            [*header, "training"],
            [[*r, str(t)] for r, t in zip(rows, training, strict=True)],
        )
        given += " The last column is the error on the training rows."
    if level == 3:
        given = (
            "The table gives the sum of squared errors on each held-out fold. Pool them: the CV "
            "error is the mean over all the rows."
        )
    worked = [
        [str(alpha), f"({added(row)})/{sum(weights)} {equals(errors[alpha])}"]
        for alpha, row in cells.items()
    ]
    return Problem(
        [f"{story(rng)} Its penalty α is chosen by {k}-fold CV. {given}", Table(header, rows)],
        parts,
        [
            f"For each α, add the held-out errors and divide by the {sum(weights)} "
            f"{'rows' if level == 3 else 'folds'}. Only then compare.",
            Table(["α", "CV error"], worked, alphas.index(best)),
            f"{ending} The final model is the tree grown on all the rows, pruned at that α.",
        ],
    )


class _Fold:
    """A sample with some rows held out, and what any cuts would make of it."""

    def __init__(self, sample: Sample, held: Sequence[int]) -> None:
        points = [(row[0], y) for row, y in zip(sample.rows, sample.responses, strict=True)]
        self.sample, self.held = sample, held
        self.held_out = [points[row] for row in held]
        self.kept = [point for row, point in enumerate(points) if row not in held]
        self.training = Sample(
            sample.scenario, [[x] for x, _ in self.kept], [y for _, y in self.kept]
        )
        self.midpoints = [Fraction(a + b, 2) for (a, _), (b, _) in pairwise(self.kept)]

    def predicts(self, cuts: Sequence[Fraction], at: int) -> Fraction:
        box = [y for x, y in self.kept if all((x < cut) == (at < cut) for cut in cuts)]
        return Fraction(sum(box), len(box))

    def loss(self, cuts: Sequence[Fraction], points: Sequence[tuple[int, int]]) -> Fraction:
        return sum(((y - self.predicts(cuts, x)) ** 2 for x, y in points), Fraction(0))

    def next_cut(self, *cuts: Fraction) -> Fraction:
        return min(self.midpoints, key=lambda cut: self.loss([*cuts, cut], self.kept))

    def leaves_kept(self, cuts: Sequence[Fraction], alpha: Fraction) -> int:
        sizes = range(1, len(cuts) + 2)
        return min(sizes, key=lambda size: self.loss(cuts[: size - 1], self.kept) + alpha * size)


def _stepped_fold(rng: Random, level: int) -> _Fold:
    """Responses in steps. A held-out row lies at the edge of one, where it would move the cut."""
    sizes = [[1, 2], rng.choice([[2, 2], [1, 3]]), [1, 2, 2]][level - 1]
    rng.shuffle(sizes)
    sample = draw_sample(rng, n=sum(sizes) + min(level, 2))
    # Three rows in one box have a round RSS only if the jump between them is a multiple of 3.
    jumps = [rng.choice([6, 9] if a + b == 3 else [5, 6, 7, 8]) for a, b in pairwise(sizes)]
    means = list(accumulate(jumps, initial=rng.randint(3, 8)))
    if not sample.predictors[0].raises_response:
        means = [means[0] + means[-1] - centre for centre in means]
    groups = [
        [(y, False) for y in (with_whole_mean(rng, n, centre, reach=2) if n > 1 else [centre])]
        for n, centre in zip(sizes, means, strict=True)
    ]
    for _ in range(level > 1):
        step = rng.randrange(len(groups))
        groups[step].insert(rng.randint(0, sizes[step]), (means[step] + rng.randint(-2, 2), True))
    step, on_left = rng.randrange(len(groups) - 1), rng.random() < 0.5
    edge = sum(map(len, groups[: step + 1]))
    rows = [row for group in groups for row in group]
    rows.insert(edge, (means[step + (not on_left)] + rng.choice([-2, -1, 1, 2]), True))
    before, x, after = (row[0] for row in sample.rows[edge - 1 : edge + 2])
    require(not rows[edge - 1][1] and not rows[edge + 1][1])
    require(2 * x > before + after if on_left else 2 * x < before + after)
    held = [index for index, (_, is_held) in enumerate(rows) if is_held]
    fold = _Fold(sample.with_responses([y for y, _ in rows]), held)
    require(level != 2 or sum(fold.training.responses) % 2 == 0)
    return fold


def _cuts(tree: Tree) -> list[Fraction]:
    """Root first, which in a tree of up to three leaves is the order of growth."""
    return [cut_of(node).cut for node in tree.nodes() if node.children]


@generator(version=1)
def one_fold(rng: Random, level: int) -> Problem:
    fold, size = _stepped_fold(rng, level), 3 if level == 3 else 2
    sample, grown = fold.sample, fold.training.tree(max_leaves=size)
    rounds = [candidates(grown.root)]
    if level == 3:
        rounds.append([cut for box in grown.root.children if box.n > 1 for cut in candidates(box)])
    for rivals in rounds:
        clear_least(-rival.gain for rival in rivals)
    path, everything = pruning_path(grown), pruning_path(sample.tree(max_leaves=size))
    alpha = Fraction(0) if level == 1 else alpha_for_any_step(rng, path)
    pruned, leaked = path.subtree(alpha), everything.subtree(alpha)
    require(len(tied_candidates(everything.tree.root)) == 1 and len(leaked.leaves) > 1)
    require(all(set(leaf.rows) - set(fold.held) for leaf in leaked.leaves))
    losses = least_loss_by_size(grown)
    require(all(rounded(loss) == loss for loss in losses.values()))

    places = [[x] for x, _ in fold.held_out]
    guesses = [
        [leaf.mean for leaf in pruned.leaves_of(places)],
        [fold.predicts(_cuts(leaked), x) for (x,) in places],
        [leaf.mean for leaf in leaked.leaves_of(places)],
    ]
    errors = [
        sum(
            ((y - guess) ** 2 for (_, y), guess in zip(fold.held_out, way, strict=True)), Fraction()
        )
        for way in guesses
    ]
    require(errors[0] > errors[1] > errors[2] + Fraction(1, 5))

    parts: list[Part[Any]] = list(_cut_parts(fold, _cuts(grown), _cuts(everything.tree)))
    working: list[Block] = [
        Heading("Regrow, without the held-out rows"),
        cut_table(grown, rounds[0]),
        f"The best cut is **{asks(grown, grown.root.split)}**.",
    ]
    if level == 3:
        drops = [[asks(grown, rival.split), shown(rival.gain)] for rival in rounds[1]]
        second = max(rounds[1], key=lambda rival: rival.gain)
        working += [
            Table(["second cut", "drop in RSS"], drops, rounds[1].index(second)),
            f"The largest drop is at **{asks(grown, second.split)}**.",
        ]
    if level == 1:
        parts.append(
            NumberPart(
                "What does the tree predict for the held-out row?",
                guesses[0][0],
                hint="Send the row down the new tree, and average the training rows in its leaf.",
                mistakes=_leaks(guesses[1][0], guesses[2][0]),
                follows=lambda cut: fold.predicts([cut], places[0][0]),
            )
        )
    else:
        kept = len(pruned.leaves)
        parts.append(_kept_part(fold, losses, alpha, kept))
        working += [
            Heading("Prune"),
            costs_compared(grown, alpha, kept),
            f"The lowest cost is with **{counted(kept, 'leaf', 'leaves')}**.",
        ]

    def error_after(*earlier: Any) -> Fraction:
        *cuts, last = earlier
        if level == 1:
            return Fraction((fold.held_out[0][1] - last) ** 2)
        return fold.loss(cuts[: int(last) - 1], fold.held_out)

    parts.append(
        NumberPart(
            "What is its squared error?"
            if level == 1
            else "What is the sum of squared errors on the held-out rows?",
            errors[0],
            hint="Predict each held-out row by the training mean of its leaf. Square each miss.",
            mistakes=_leaks(*errors[1:]),
            follows=error_after,
            roundings=1 + level // 2,
            marks=min(level, 2),
        )
    )
    roles = ["out" if row in fold.held else "train" for row in range(len(sample.rows))]
    rule = (
        "Each fold's tree has one split, and is not pruned."
        if level == 1
        else f"Each fold's tree is grown greedily to {size} leaves, then pruned with a penalty on "
        f"RSS of α = {alpha} per leaf."
    )
    return Problem(
        [
            f"{sample.story} Work the round of cross-validation that holds out the "
            f"{'row' if level == 1 else 'rows'} marked 'out'. {rule} Cuts lie midway between "
            "neighbouring values, and a row on a cut goes right.",
            Table([], [*sample.table.rows, ["Role", *roles]]),
        ],
        parts,
        [*working, *_side_by_side(fold, [pruned, leaked, leaked], guesses, errors)],
    )


def _leaks(cuts_only: Fraction, whole_tree: Fraction) -> list[Mistake[Fraction]]:
    cure = "Held-out rows must have no say in the cuts, the pruning or the means."
    return [
        Mistake("leaked-cuts", cuts_only, f"You refitted the all-data tree's means only. {cure}"),
        Mistake("leaked-tree", whole_tree, f"That uses the tree grown on all the rows. {cure}"),
    ]


def _cut_parts(
    fold: _Fold, cuts: Sequence[Fraction], leaked: Sequence[Fraction]
) -> Iterator[NumberPart]:
    for index, cut in enumerate(cuts):
        which = "" if len(cuts) == 1 else ("first ", "second ")[index]
        leak = "That cut comes from all the rows. Set the held-out rows aside before you grow."
        worse = "Another cut lowers the RSS of the training rows by more."
        yield NumberPart(
            f"The {which}split is {fold.sample.names[0]} < s. What is s?",
            cut,
            hint="Use only the training rows. Take the midpoint that leaves the least total RSS.",
            mistakes=[
                *(Mistake("leaked-cuts", s, leak) for s in leaked if s not in fold.midpoints),
                *(
                    Mistake("worse-cut", s, worse)
                    for s in fold.midpoints
                    if s not in cuts[: index + 1]
                ),
            ],
            follows=fold.next_cut if index else None,
            places=None,
        )


def _kept_part(fold: _Fold, losses: dict[int, Fraction], alpha: Fraction, kept: int) -> ChoicePart:
    return ChoicePart(
        "How many leaves are left after pruning?",
        str(kept),
        hint="On the training rows, compare RSS + α × leaves for each size.",
        mistakes=[
            Mistake(
                "costlier-tree",
                str(size),
                f"On the training rows that size costs {shown(loss + alpha * size)}. "
                "Another costs less.",
            )
            for size, loss in losses.items()
            if size != kept
        ],
        follows=lambda *cuts: str(fold.leaves_kept(cuts, alpha)),
        options=list(map(str, losses)),
    )


def _side_by_side(
    fold: _Fold,
    trees: Sequence[Tree],
    guesses: Sequence[Sequence[Fraction]],
    errors: Sequence[Fraction],
) -> list[Block]:
    name, held_out = fold.sample.names[0], fold.held_out
    rows = [
        ["cuts from", "training rows", "all rows", "all rows"],
        ["means from", "training rows", "training rows", "all rows"],
        ["cuts kept", *(", ".join(map(in_full, _cuts(tree))) or "none" for tree in trees)],
        *(
            [f"predicts at {name} {x}", *(shown(way[row]) for way in guesses)]
            for row, (x, _) in enumerate(held_out)
        ),
        ["squared error", *map(shown, errors)],
    ]
    misses = (f"({y} − {in_full(p)})²" for (_, y), p in zip(held_out, guesses[0], strict=True))
    return [
        Heading("Predict"),
        Table(["", "right way", "leaky cuts", "leaky tree"], rows),
        "Both leaks look better than they should, because they have seen what they predict.\n"
        f"The right squared error is {' + '.join(misses)} **{equals(errors[0])}**.",
    ]


@generator(version=1)
def trees_grown(rng: Random, level: int) -> Problem:
    k, alphas = rng.choice([3, 4, 5, 6, 8, 10, 12]), rng.randint(4, 30)
    n = k * rng.randrange(10, 60, 5)
    repeats, settings = (rng.randint(2, 5), rng.randint(2, 4)) if level == 3 else (1, 1)
    plan = f"{k}-fold CV"
    if level == 2 and rng.random() < 0.4:
        n = k = rng.randint(20, 90)
        plan = "leave-one-out CV"
    in_folds = k * repeats * settings
    text = f"{story(rng)} There are {n} rows. You compare {alphas} values of α by {plan}"
    if level == 3:
        text += (
            f". You do so for each of {settings} minimum leaf sizes, and repeat it all {repeats} "
            "times with new folds"
        )
    free = "Pruning needs no new tree: one tree per fold serves every α."

    def count(prompt: str, value: int, hint: str, *slips: tuple[str, int, str]) -> NumberPart:
        mistakes = [Mistake(slip, Fraction(wrong), why) for slip, wrong, why in slips]
        return NumberPart(prompt, Fraction(value), hint, mistakes, places=None)

    parts = [
        count(
            "How many large trees must be grown, the final one included?",
            in_folds + 1,
            "Ask which steps need a new tree, and which only prune a tree that you have.",
            ("no-final-tree", in_folds, "Add the final tree, which is grown on all the rows."),
            ("tree-per-alpha", in_folds * alphas, free),
            ("tree-per-alpha", in_folds * alphas + 1, free),
            ("one-tree", 1, "One tree would have seen the held-out rows. Each fold grows its own."),
            ("one-run-only", k + 1, "Each leaf size and each repeat needs its own trees."),
        )
    ]
    product = f"{k} × {settings} × {repeats}" if level == 3 else str(k)
    runs = "fold, leaf size and repeat" if level == 3 else f"of the {k} folds"
    working = [
        f"One tree is grown for each {runs}. {free} The final tree is grown on all the rows.",
        f"Trees grown: {product} + 1 = **{in_folds + 1}**.",
    ]
    if level > 1:
        parts += [
            count(
                "On how many rows is each fold's tree grown?",
                n - n // k,
                "Work out how many rows one fold holds out.",
                ("held-out-rows", n // k, "That many are held out. The tree is grown on the rest."),
                ("all-rows", n, "The held-out fold must be left out."),
            ),
            count(
                "How many held-out scores are there, before any averaging?",
                in_folds * alphas,
                "A score belongs to one fold's tree, pruned at one α.",
                ("score-per-tree", in_folds, "Each fold's tree is scored at every α."),
                ("score-per-alpha", alphas, "Each α is scored on every fold."),
                ("final-tree-scored", (in_folds + 1) * alphas, "The final tree holds no rows out."),
            ),
        ]
        working += [
            f"Each fold's tree is grown on {n} − {n}/{k} = **{n - n // k}** rows.",
            f"Each is scored at every α: {in_folds} × {alphas} = **{in_folds * alphas}** scores.",
        ]
    return Problem([f"{text}. Then you fit the final model."], parts, working)


class _Curve:
    """CV errors and their SEs, from the smallest tree up."""

    def __init__(
        self, sizes: Sequence[int], errors: Sequence[Fraction], ses: Sequence[Fraction]
    ) -> None:
        self.sizes, self.errors, self.ses = sizes, errors, ses
        self.lowest = errors.index(min(errors))
        self.limit = errors[self.lowest] + ses[self.lowest]
        require(errors.count(min(errors)) == 1 and self.limit not in errors)
        self.chosen = self.first_within(self.limit)

    def first_within(self, limit: Fraction) -> int:
        return min(row for row, error in enumerate(self.errors) if error <= limit)

    def slip(self, row: int) -> tuple[str, str]:
        if row == self.lowest:
            return "took-the-minimum", "That tree has the lowest error. A smaller one will do."
        if self.errors[row] < self.limit:
            return "not-the-smallest", "That tree is within one SE, but so is a smaller one."
        if self.errors[row] - self.ses[row] <= self.errors[self.lowest]:
            return "own-se", "That tree is over the limit. Use the SE of the minimum, not its own."
        return "over-the-limit", "That tree's error is more than one SE above the lowest."

    @property
    def verdict(self) -> str:
        least, se = self.errors[self.lowest], self.ses[self.lowest]
        return (
            f"The lowest error plus its SE is {added([least, se])} = **{shown(self.limit)}**. "
            f"The smallest tree under that limit, with {shown(self.errors[self.chosen])}, has "
            f"**{counted(self.sizes[self.chosen], 'leaf', 'leaves')}**."
        )


@generator(version=1)
def one_se_rule(rng: Random, level: int) -> Problem:
    pattern = rng.choice(FOLD_MISSES)
    misses = rng.sample(pattern, len(pattern))
    k, rows = (10, rng.choice([4, 9, 16]), len(misses))[level - 1], 5 if level == 1 else 7
    unit = Fraction(1, 1 if level == 1 else 10)
    least, se = (
        Fraction(rng.randint(12, 40)),
        rng.randint(3, 6) if level == 1 else rng.randint(8, 25),
    )
    if level == 3:
        se = isqrt(100 * sum(miss * miss for miss in misses) // (k * (k - 1)))
    lowest = rng.randint(2, rows - 2)
    rises = [
        *reversed(
            list(accumulate(rng.randint(1, se * far // 2 + 1) for far in range(1, lowest + 1)))
        ),
        0,
        *accumulate(rng.randint(1, se) for _ in range(rows - lowest - 1)),
    ]
    sizes = sorted(rng.sample(range(1, rows + 5), rows))
    ses = [
        (se + (rng.randint(0, se // 2 + 1) if rise and level < 3 else 0)) * unit for rise in rises
    ]
    curve = _Curve(sizes, [least + rise * unit for rise in rises], ses)
    require(curve.errors[0] > curve.limit and (curve.chosen < lowest or rng.random() < 0.3))
    error, sd = ses[lowest], ses[lowest] * Fraction(sqrt(k))
    table = [["Leaves", *map(str, sizes)], ["CV error", *map(shown, curve.errors)]]
    text = f"{story(rng)} Its size is chosen by {k}-fold CV and the one-standard-error (SE) rule."
    working: list[Block] = [f"{ONE_SE} The lowest is {least}, at {sizes[lowest]} leaves."]
    if level == 1:
        table.append(["SE", *map(shown, ses)])
    elif level == 2:
        table.append(["SD", *(shown(each * isqrt(k)) for each in ses)])
        text += " SD is the standard deviation of the folds' errors."
        working.append(f"Its SE is SD/√folds: {shown(sd)}/√{k} = **{shown(error)}**.")
    else:
        text += (
            f" At the lowest CV error, the folds' errors are "
            f"{', '.join(str(least + miss) for miss in misses)}. Their standard deviation (SD) "
            f"uses the divisor {k - 1}."
        )
        variance = error**2 * k
        working.append(
            f"The folds' squared distances from {least} give the variance: "
            f"({added(miss * miss for miss in misses)})/{k - 1} {equals(variance)}.\n"
            f"The SE is SD/√folds: √({shown(variance)}/{k}) = **{error}**."
        )
    sd_slip = "You used the SD of the folds. The SE of their mean is the SD over √folds."
    parts = [
        NumberPart(
            "What is the SE of the lowest CV error?",
            error,
            hint="Divide the folds' SD by the square root of the number of folds.",
            mistakes=[
                Mistake("sd-for-se", sd, sd_slip),
                Mistake("divided-by-folds", sd / k, "Divide by the square root of the folds."),
            ],
        ),
        NumberPart(
            "What is the highest CV error that the rule allows?",
            curve.limit,
            hint="Start from the lowest CV error, and use the SE that belongs to it.",
            mistakes=[
                Mistake("took-the-minimum", least, "That is the lowest error. Add one SE to it."),
                Mistake(
                    "se-subtracted", least - error, "Add the SE: the rule allows a worse error."
                ),
                *[Mistake("sd-for-se", least + sd, sd_slip)] * (level > 1),
            ],
            follows=(lambda own: least + own) if level > 1 else None,
            places=2 if level > 1 else None,
        ),
        NumberPart(
            "How many leaves does the chosen tree have?",
            Fraction(sizes[curve.chosen]),
            hint="Of the trees whose error is within the limit, take the simplest.",
            mistakes=[
                mistake(Fraction(size), curve.slip(row))
                for row, size in enumerate(sizes)
                if row != curve.chosen
            ],
            follows=lambda *earlier: Fraction(sizes[curve.first_within(earlier[-1])]),
            places=None,
        ),
    ]
    return Problem([text, Table([], table)], parts[level == 1 :], [*working, curve.verdict])


@generator(version=1)
def cp_table(rng: Random, level: int) -> Problem:
    # Every column is in hundredths of the root's error, until it is shown.
    cps = [rng.randint(22, 40), *sorted(rng.sample(range(2, 13), 4), reverse=True), 1]
    gaps = [1, *(rng.choice([1, 1, 2, 3]) for _ in cps[2:])]
    splits = [0, *accumulate(gaps)]
    fits = [100 - gain for gain in accumulate(map(mul, cps, gaps), initial=0)]
    require(fits[-1] >= 12)
    optimism = accumulate((rng.randint(1, 3 + 2 * row) for row in range(5)), initial=int(level < 3))
    errors = [Fraction(fit + extra, 100) for fit, extra in zip(fits, optimism, strict=True)]
    if level == 3:
        n = rng.choice([250, 500, 1000])
        root = rng.choice([100, 200]) if n > 250 else 100
        ses = [rounded(Fraction(sqrt(e * (1 - e * root / n) / root))) for e in errors]
    else:
        n = rng.randrange(40, 210, 10)
        root = n * rng.choice([10, 20, 50] if level == 1 else [8, 12, 15, 25, 30, 40])
        ses = [rounded(error / 10) for error in errors]
    curve, scale = _Curve([count + 1 for count in splits], errors, ses), Fraction(root, n)
    require(level == 1 or curve.lowest < 5)
    require(level < 3 or curve.chosen < curve.lowest)
    row = (rng.randint(1, 5), curve.lowest, curve.chosen)[level - 1]
    fit, size = Fraction(fits[row], 100), curve.sizes[row]
    column, other = ("rel error", "xerror") if level == 1 else ("xerror", "rel error")
    relative = [Fraction(each, 100) for each in fits] if level == 1 else errors
    kind, measure = (
        ("classification", "error rate") if level == 3 else ("regression", "mean squared error")
    )
    which = (
        f"the tree in row {row + 1}",
        "the tree with the lowest CV error",
        "the one-SE rule's tree",
    )[level - 1]

    slips = {
        size - 1: ("splits-for-leaves", "That is nsplit. A tree has one more leaf than splits.")
    }
    if level > 1:
        slips[curve.sizes[-1]] = (
            "training-error",
            "That tree has the lowest rel error, which is training error. CV error is xerror.",
        )
    if level == 3:
        slips[curve.sizes[curve.lowest]] = curve.slip(curve.lowest)
    slips.setdefault(row + 1, ("row-number", "That is the row's number. Leaves are nsplit + 1."))

    def error_of(leaves: Fraction) -> Fraction:
        return dict(zip(map(Fraction, curve.sizes), relative, strict=True))[leaves] * scale

    parts = [
        NumberPart(
            f"How many leaves does {which} have?",
            Fraction(size),
            hint=("", "CV error is xerror. ", f"{ONE_SE} Use xerror and xstd. ")[level - 1]
            + "nsplit counts splits, not leaves.",
            mistakes=[mistake(Fraction(value), slip) for value, slip in slips.items()],
            places=None,
        ),
        NumberPart(
            f"What is its {'training' if level == 1 else 'cross-validated'} {measure}?",
            relative[row] * scale,
            hint="The table's errors are shares of the root node error.",
            mistakes=[
                Mistake(
                    "relative-error",
                    relative[row],
                    "That is relative. Multiply by the root node error.",
                ),
                Mistake(
                    "wrong-column",
                    (errors[row] if level == 1 else fit) * scale,
                    f"You used {other}. Training error is rel error, and CV error is xerror.",
                ),
                Mistake(
                    "total-for-mean",
                    relative[row] * root,
                    f"That is a total. Divide by the {n} rows.",
                ),
            ],
            follows=error_of if level > 1 else None,
            places=3 if level == 3 else 2,
        ),
    ]
    working: list[Block] = [
        "rel error is the training error and xerror the CV error, each as a share of the "
        "root node error. xstd is the SE of xerror.",
        *[[], [f"The lowest xerror is in row {row + 1}."], [curve.verdict]][level - 1],
        f"Row {row + 1} has {counted(size - 1, 'split')}, so {size - 1} + 1 = **{size}** leaves. "
        f"Its {measure} is {column} times the root node error: "
        f"{in_full(relative[row])} × {in_full(scale)} = **{in_full(parts[1].value)}**.",
    ]
    figures = zip(cps, splits, fits, map(float, errors), map(float, ses), strict=True)
    rows = [
        [str(i), f"{cp / 100:.2f}", str(count), *(f"{x:.2f}" for x in (rel / 100, error, se))]
        for i, (cp, count, rel, error, se) in enumerate(figures, 1)
    ]
    return Problem(
        [
            f"R's rpart prints this cp table for a {kind} tree grown on {n} rows.",
            f"Root node error: {root}/{n} = {in_full(scale)}",
            Table(["row", "CP", "nsplit", "rel error", "xerror", "xstd"], rows),
        ],
        parts,
        working,
    )
