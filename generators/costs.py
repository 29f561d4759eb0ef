"""Cost-complexity: what a tree costs, which subtree wins, and for which alphas."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from random import Random

from studytool.content.blocks import Beside, Block, Table
from studytool.content.numbers import counted, in_full
from studytool.content.parts import ChoicePart, Mistake, NumberPart
from studytool.content.problem import Problem, generator, require
from studytool.trees import Tree, links, prune, pruning_path
from studytool.working.figures import tree_figure
from studytool.working.rss import mean_and_rss
from studytool.working.wording import added, equals, leaf_names

from .support.pruning_support import (
    RSS_KEY,
    TIE_RULE,
    Lettering,
    alpha_for_any_step,
    best_size_part,
    cost_sum,
    costs_compared,
    least_loss_by_size,
    penalty_on_rss,
    size_table,
    story,
    whole_tree,
)
from .support.scenarios import draw_sample, with_whole_mean

COST_RULE = "The cost of a tree is its RSS + α × its number of leaves."
CROSSING_RULE = "Two trees tie where α is their difference in RSS over their difference in leaves."


@generator(version=1)
def tree_cost(rng: Random, level: int) -> Problem:
    alpha = Fraction(rng.randint(2, 10)) if level == 1 else Fraction(rng.randint(5, 40), 2)
    if level == 3:
        return _cost_from_data(rng, alpha)
    tree = whole_tree(rng, rng.choice([3, 4] if level == 1 else [4, 5]))
    letters = Lettering(tree)
    link = rng.choice(links(tree)[1:])
    if level == 2:  # near enough to the link's strength that either tree may win
        alpha = int(link.strength) + Fraction(rng.randint(-6, 6), 2)
        require(alpha > 1)
    penalty, whole = (
        penalty_on_rss(alpha),
        _cost_part("What is the cost of this tree?", tree, alpha),
    )
    if level == 1:
        drawn = letters.figure(tree.root, lambda node: f"RSS {node.loss}" * node.is_leaf)
        return Problem(
            [f"{story(rng)} Each leaf shows its RSS; the questions are left out.{penalty}", drawn],
            [whole],
            [COST_RULE, _costed("The tree", tree, alpha)],
        )
    pruned, letter = prune(tree, [link.node]), letters.of(link.node)
    after = _cost_part(f"What is its cost once {letter} is collapsed into a leaf?", pruned, alpha)
    require(after.value != whole.value)

    def cheaper(before: Fraction, afterwards: Fraction) -> str:
        return "full" if before < afterwards else "pruned"

    winner = cheaper(whole.value, after.value)
    loser = "pruned" if winner == "full" else "full"
    return Problem(
        [f"{story(rng)} {RSS_KEY}{penalty}", letters.figure(tree.root)],
        [
            whole,
            after,
            ChoicePart(
                "Which of the two is better at this α: full or pruned?",
                winner,
                hint="Compare the two costs, not the two RSS.",
                mistakes=[
                    Mistake("costlier-tree", loser, "That tree costs more. Lower is better.")
                ],
                follows=cheaper,
                options=["full", "pruned"],
            ),
        ],
        [
            f"{COST_RULE} Only the leaves' RSS counts.",
            _costed("The full tree", tree, alpha),
            letters.figure(pruned.root),
            _costed(f"With {letter} collapsed, the tree", pruned, alpha),
            f"The lower cost wins: the **{winner}** tree.",
        ],
    )


def _cost_from_data(rng: Random, alpha: Fraction) -> Problem:
    sizes, sample = rng.sample([2, 2, 3], 3), draw_sample(rng, n=7)
    means = [rng.randint(low, low + 3) for low in (4, 13, 22)]
    means.sort(reverse=not sample.predictors[0].raises_response)
    groups = (with_whole_mean(rng, n, mean, reach=3) for n, mean in zip(sizes, means, strict=True))
    sample = sample.with_responses([y for group in groups for y in group])
    tree = sample.tree(max_leaves=3)
    require([leaf.n for leaf in tree.leaves] == sizes)
    cost = _cost_part("What is the cost of the tree?", tree, alpha)
    mean_for_sum = Mistake(
        "divided-by-n",
        tree.loss / 7 + alpha * len(sizes),
        "You divided the RSS by n. The cost uses the plain sum.",
    )
    return Problem(
        [
            f"{sample.story} Each leaf predicts the mean of its training rows."
            + penalty_on_rss(alpha),
            Beside([sample.table, tree_figure(tree, places=None)]),
        ],
        [
            NumberPart(
                "What is the RSS of the tree?",
                tree.loss,
                hint="In each leaf, square the misses from that leaf's mean. Add them all up.",
                mistakes=[
                    Mistake("divided-by-n", tree.loss / 7, "You divided by n. RSS is a plain sum."),
                    Mistake(
                        "one-mean",
                        tree.root.loss,
                        "That is the RSS around one mean for all rows. Each leaf uses its own.",
                    ),
                ],
            ),
            replace(
                cost,
                mistakes=[*cost.mistakes, mean_for_sum],
                follows=lambda rss: rss + alpha * len(sizes),
                places=2,
            ),
        ],
        [
            *(mean_and_rss(name, leaf) for leaf, name in leaf_names(tree).items()),
            f"The tree's RSS is the sum over its leaves, **{tree.loss}**.\n{COST_RULE}",
            _costed("The tree", tree, alpha),
        ],
    )


def _costed(name: str, tree: Tree, alpha: Fraction) -> str:
    leaves = len(tree.leaves)
    return (
        f"{name} has {leaves} leaves, and RSS {added(leaf.loss for leaf in tree.leaves)} "
        f"= {tree.loss}.\nIts cost is **{cost_sum(tree.loss, alpha, leaves)}**."
    )


def _cost_part(prompt: str, tree: Tree, alpha: Fraction, is_drawn: bool = True) -> NumberPart:
    loss, leaves = tree.loss, len(tree.leaves)
    cure = "α is charged once for each leaf."
    counts = [
        *[("counted-splits", leaves - 1, "You counted the splits.")] * (leaves > 1),
        ("counted-all-nodes", 2 * leaves - 1, "You counted every node."),
        ("no-penalty", 0, "That is the RSS alone."),
        *[("counted-depth", tree.depth, "You used the depth.")]
        * (is_drawn and tree.depth < leaves - 1),
        *[("penalty-once", 1, "You added α only once.")] * (leaves > 2),
    ]
    return NumberPart(
        prompt,
        loss + alpha * leaves,
        hint="Take the total RSS of the leaves, and add α for each leaf.",
        mistakes=[
            *(Mistake(slip, loss + alpha * count, f"{why} {cure}") for slip, count, why in counts),
            Mistake(
                "penalty-subtracted",
                loss - alpha * leaves,
                "You took the penalty off. Leaves add to the cost.",
            ),
        ],
        places=None,
    )


@generator(version=1)
def best_subtree(rng: Random, level: int) -> Problem:
    tree = whole_tree(rng, (3, rng.choice([5, 6]), 5)[level - 1])
    path, losses = pruning_path(tree), least_loss_by_size(tree)
    require(len(path.steps) > 2)
    alpha = alpha_for_any_step(rng, path)
    ties = [step.alpha for step in path.steps[1:] if step.alpha.denominator == 1]
    if level == 2 and ties and rng.random() < 0.25:
        alpha = rng.choice(ties)
    best, letters = path.subtree(alpha), Lettering(tree)
    size, penalty = len(best.leaves), f"{penalty_on_rss(alpha)} {TIE_RULE}"
    cost = _cost_part("What is its cost?", best, alpha, is_drawn=level == 3)
    hint = "Work out RSS + α × leaves for every size, and take the lowest."
    working: list[Block] = [COST_RULE]
    if level < 3:
        given = "The table gives the RSS of its best subtree of each size."
        question: list[Block] = [f"{story(rng)} {given}{penalty}", size_table(losses)]
    else:
        question = [f"{story(rng)} {RSS_KEY}{penalty}", letters.figure(tree.root)]
        hint = f"Find the subtree of each size whose leaves have the least total RSS. {hint}"
        working = [f"{COST_RULE} Of each size, only the subtree with the least RSS can win."]
    tied = f" {TIE_RULE}" * (alpha in ties)
    return Problem(
        question,
        [
            best_size_part(losses, alpha, size, hint),
            replace(cost, follows=lambda leaves: losses[leaves] + alpha * leaves),
        ],
        [
            *working,
            costs_compared(tree, alpha, size, by_leaf=level == 3),
            *[letters.figure(best.root)] * (level == 3),
            f"The lowest cost is **{cost.answer}**.{tied} "
            f"The best subtree has **{counted(size, 'leaf', 'leaves')}**.",
        ],
    )


@generator(version=1)
def alpha_range(rng: Random, level: int) -> Problem:
    if level == 1:
        return _two_trees(rng)
    tree = whole_tree(rng, 6)
    steps = pruning_path(tree).steps
    require(len(steps) > level and len(steps) < 6)
    index = rng.randrange(1, len(steps) - level + 1)
    larger, size, smaller = (step.leaves for step in steps[index - 1 : index + 2])
    on_path = {step.leaves: step.loss for step in reversed(steps)}
    losses = on_path if level == 2 else least_loss_by_size(tree)
    parts = [
        _crossing_part(f"From which α is the {size}-leaf tree best?", losses, size, larger),
        _crossing_part("Up to which α does it stay best?", losses, size, smaller),
    ]
    working: list[Block] = [
        CROSSING_RULE,
        f"The {size}-leaf tree must beat every larger tree, so it starts at the highest such tie.",
        _crossings(losses, size, larger),
        "It ends at the lowest tie with a smaller tree.",
        _crossings(losses, size, smaller),
        f"So it is best from **α {equals(parts[0].value)}** up to **α {equals(parts[1].value)}**, "
        "where the smaller tree takes over.",
    ]
    given = "its pruning sequence"
    if level == 3:
        given = "its best subtree of each size. Not every size need be best for some α"
        last = steps[-2].leaves
        parts.append(_crossing_part("From which α is the root alone best?", losses, 1, last))
        working += [
            "The root alone must beat every other tree.",
            _crossings(losses, 1, last),
            f"It is best from **α {equals(parts[2].value)}** on.",
        ]
    return Problem(
        [
            f"{story(rng)} The table gives {given}. The penalty on RSS is α per leaf.",
            size_table(losses),
        ],
        parts,
        working,
    )


def _two_trees(rng: Random) -> Problem:
    small, gap, alpha = rng.randint(1, 5), rng.randint(2, 5), rng.randint(2, 12)
    large, least = small + gap, Fraction(rng.randrange(10, 90, 5))
    losses = {small: least + alpha * gap, large: least}
    side, winner, loser = rng.choice(
        [("above", "smaller", "larger"), ("below", "larger", "smaller")]
    )
    reason = "A high α makes leaves dear, and a low α makes them cheap."
    return Problem(
        [
            f"{story(rng)} Here are two of its subtrees. The penalty on RSS is α per leaf.",
            size_table(losses),
        ],
        [
            _crossing_part("At which α do they cost the same?", losses, small, large),
            ChoicePart(
                f"For α {side} that, which tree costs less: smaller or larger?",
                winner,
                hint="Think of α as the price of one leaf.",
                mistakes=[Mistake("alpha-reversed", loser, reason)],
                options=["smaller", "larger"],
            ),
        ],
        [
            CROSSING_RULE,
            f"α = {_crossing_sum(losses, small, large)}",
            f"Check: {cost_sum(losses[small], alpha, small)} and {cost_sum(least, alpha, large)}.",
            f"{reason} So {side} **α = {alpha}** the **{winner}** tree costs less.",
        ],
    )


def _crossing(losses: Mapping[int, Fraction], one: int, other: int) -> Fraction:
    return (losses[one] - losses[other]) / (other - one)


def _crossing_sum(losses: Mapping[int, Fraction], one: int, other: int) -> str:
    small, large = sorted([one, other])
    alpha = _crossing(losses, small, large)
    return f"({losses[small]} − {losses[large]})/({large} − {small}) {equals(alpha)}"


def _same_side(losses: Mapping[int, Fraction], size: int, rival: int) -> list[int]:
    return [other for other in losses if (other - size) * (rival - size) > 0]


def _crossings(losses: Mapping[int, Fraction], size: int, rival: int) -> Table:
    others = _same_side(losses, size, rival)
    rows = [[counted(n, "leaf", "leaves"), _crossing_sum(losses, size, n)] for n in others]
    return Table(["against", "they tie at α"], rows, others.index(rival))


def _crossing_part(
    prompt: str, losses: Mapping[int, Fraction], size: int, rival: int
) -> NumberPart:
    alpha = _crossing(losses, size, rival)
    return NumberPart(
        prompt,
        alpha,
        hint="Set RSS + α × leaves equal for two trees, and solve for α."
        + f" Try each {'larger' if rival > size else 'smaller'} tree." * (len(losses) > 2),
        mistakes=[
            Mistake(
                "not-divided",
                abs(losses[size] - losses[rival]),
                "That is the difference in RSS. Divide it by the difference in leaves.",
            ),
            Mistake("inverted", 1 / alpha, "That is upside down. Divide RSS by leaves."),
            *(
                Mistake(
                    "wrong-rival",
                    _crossing(losses, size, other),
                    f"That is its tie with the {other}-leaf tree. But at that α the "
                    f"{rival}-leaf tree beats both.",
                )
                for other in _same_side(losses, size, rival)
                if other != rival
            ),
        ],
    )


@generator(version=1)
def convert_alpha(rng: Random, level: int) -> Problem:
    n = rng.choice([20, 50, 100, 200] if level == 1 else [40, 50, 80, 200, 250, 400, 500])
    variance = rng.choice([2, 4, 5, 8, 10, 20, 25, 40, 50])
    root = n * variance
    alpha = Fraction(rng.choice([5, 10, 15, 20, 25, 30, 40, 50, 60, 80]) * root, 1000)
    require(alpha.denominator == 1)
    scales = {"α": 1, "ccp_alpha": n, "cp": root}
    tools = rng.sample(["ccp_alpha", "cp"], 2)
    given, *wanted = (rng.sample(["α", tools[0]], 2), ["α", *tools], [tools[0], "α", tools[1]])[
        level - 1
    ]
    start = alpha / scales[given]

    def part(name: str) -> NumberPart:
        tool = given if name == "α" else name
        scale, other = scales[tool], n + root - scales[tool]
        power, source = (1, start) if name == "α" else (-1, alpha)
        rule = f"{tool} is α divided by {'n' if tool == 'ccp_alpha' else 'the RSS of the root'}."
        return NumberPart(
            f"Which {name} prunes in the same way?",
            alpha / scales[name],
            hint=f"Multiply the cost that uses {tool} until it starts with plain RSS. "
            "What then stands before 'leaves' is α.",
            mistakes=[
                Mistake("not-converted", source, f"The two are on different scales: {rule}"),
                Mistake("inverted", source / Fraction(scale) ** power, f"Wrong way round: {rule}"),
                Mistake(
                    "scales-swapped",
                    source * Fraction(other) ** power,
                    f"That is the other tool's scale: {rule}",
                ),
            ],
            follows=(lambda own: own / scale) if level == 3 and name != "α" else None,
            places=None,
        )

    def step(name: str) -> str:
        sum_ = f"{in_full(start)} × {scales[given]}" if name == "α" else f"{alpha}/{scales[name]}"
        return f"{name} = {sum_} = **{in_full(alpha / scales[name])}**"

    spread = f"a mean squared error of {variance}" if level == 3 else f"an RSS of {root}"
    return Problem(
        [
            f"{story(rng)} There are n = {n} rows, and the root alone has {spread}. "
            f"The tree is pruned with {given} = {in_full(start)}.",
            Table(
                ["pruning in", "minimises"],
                [
                    ["the textbook", "RSS + α × leaves"],
                    ["scikit-learn", "RSS/n + ccp_alpha × leaves"],
                    ["rpart", "RSS/(RSS of the root) + cp × leaves"],
                ],
            ),
        ],
        list(map(part, wanted)),
        [
            "Each tool divides the textbook's whole cost by a constant, so its penalty is divided "
            "too: ccp_alpha is α/n, and cp is α/(RSS of the root).",
            *[f"The RSS of the root is {n} × {variance} = {root}."] * (level == 3),
            *map(step, wanted),
        ],
    )
