"""Every generator, on many seeds, with answers checked from the question alone."""

import pkgutil
import re
from fractions import Fraction
from importlib import import_module
from itertools import pairwise

import pytest
from rich.cells import cell_len

from studytool.content.blocks import Beside, Table, TreeFigure
from studytool.content.faces import whole_question
from studytool.content.problem import GENERATOR_PACKAGE, LEVELS, Generator
from studytool.render.terminal import plain_text
from studytool.store.collection import open_collection

GENERATORS = {
    f"{module.name}.{name}": value
    for module in pkgutil.iter_modules(import_module(GENERATOR_PACKAGE).__path__)
    for name, value in vars(import_module(f"{GENERATOR_PACKAGE}.{module.name}")).items()
    if isinstance(value, Generator)
}


def find(blocks, kind):
    flat = (b for block in blocks for b in (block.blocks if isinstance(block, Beside) else [block]))
    return next((block for block in flat if isinstance(block, kind)), None)


def rows_of(problem):
    *columns, responses = find(problem.question, Table).rows
    return [
        ({column[0]: int(column[i]) for column in columns}, int(responses[i]))
        for i in range(1, len(responses))
    ]


def leaf_for(figure, point):
    while figure.branches:
        name, cut = figure.label.rstrip("?").split(" < ")
        figure = figure.branches[point[name] >= Fraction(cut)]
    return figure.label


def boxes_of(problem):
    boxes, figure = {}, find(problem.question, TreeFigure)
    for row in rows_of(problem):
        boxes.setdefault(leaf_for(figure, row[0]), []).append(row)
    return dict(sorted(boxes.items()))


def mean(rows):
    return Fraction(sum(y for _, y in rows), len(rows))


def rss(rows):
    return sum((y - mean(rows)) ** 2 for _, y in rows)


def best_split(rows):
    splits = sorted(
        (
            rss([r for r in rows if r[0][name] < cut])
            + rss([r for r in rows if r[0][name] >= cut]),
            name,
            cut,
        )
        for name in rows[0][0]
        for cut in (Fraction(a + b, 2) for a, b in pairwise(sorted({x[name] for x, _ in rows})))
    )
    assert len(splits) == 1 or splits[0][0] < splits[1][0], "a tie was asked"
    return splits[0]


def read_tree(problem):
    point = {n: Fraction(x) for n, x in re.findall(r"(\w+) = (\d+(?:\.\d)?)", problem.question[-1])}
    return [leaf_for(find(problem.question, TreeFigure), point).split(": ")[1]]


def leaf_box(problem):
    def paths(figure, tests):
        if not figure.branches:
            return {figure.label: tests}
        test, (yes, no) = figure.label.rstrip("?"), figure.branches
        return paths(yes, [*tests, test]) | paths(no, [*tests, test.replace("<", ">=")])

    leaf = re.search(r"R\d", problem.parts[0].prompt)[0]
    return [" and ".join(paths(find(problem.question, TreeFigure), [])[leaf])]


def leaf_rss(problem):
    leaf = re.search(r"R\d", problem.parts[0].prompt)
    rows = boxes_of(problem)[leaf[0]] if leaf else rows_of(problem)
    return [mean(rows), rss(rows)]


def tree_rss(problem):
    losses = [rss(rows) for rows in boxes_of(problem).values()]
    return [*losses, sum(losses)]


def best_cut(problem):
    total, name, cut = best_split(rows_of(problem))
    return [name, cut, total][-len(problem.parts) :]


def next_split(problem):
    drops = {name: rss(rows) - best_split(rows)[0] for name, rows in boxes_of(problem).items()}
    assert len(set(drops.values())) == 2, "a tie was asked"
    return [*drops.values(), max(drops, key=drops.get)]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", GENERATORS)
def test_generator(name, level):
    questions = set()
    for seed in range(40):
        problem = GENERATORS[name].draw(seed, level)
        answers = [part.answer for part in problem.parts]
        for given in (answers, list(map(str, globals()[name.split(".")[1]](problem)))):
            assert [mark.verdict for mark in problem.mark(given)] == ["right"] * len(answers)
        for index, part in enumerate(problem.parts):
            for mistake in part.named_mistakes:
                mark = problem.mark([*answers[:index], part.written(mistake.value)])[-1]
                assert (mark.verdict, mark.why) == ("wrong", mistake.why)
        question = plain_text(problem.question, 76)
        assert question.count("\n") < 15
        assert max(map(cell_len, plain_text(problem.working, 76).split("\n"))) <= 76
        questions.add(plain_text(whole_question(problem)))
    assert len(questions) >= 38
    assert GENERATORS[name].draw(seed, level).question == problem.question


def test_every_generator_is_a_card_in_the_built_in_deck():
    with open_collection() as collection:
        used = [note.generator for note, _ in collection.catalogue.notes() if note.generator]
    assert sorted(used) == sorted(GENERATORS)
