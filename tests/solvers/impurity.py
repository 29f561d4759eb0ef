import math
import re
from fractions import Fraction
from itertools import count

from solvers.common import leaf_for, numbers, sole_best


def error_of(counts):
    return 1 - Fraction(max(counts), sum(counts))


def gini_of(counts):
    return sum(Fraction(c, sum(counts)) * (1 - Fraction(c, sum(counts))) for c in counts)


def nats_of(counts):
    return sum(c / sum(counts) * math.log(sum(counts) / c) for c in counts if c)


def bits_of(counts):
    return nats_of(counts) / math.log(2)


def measure_in(text):
    """The first of these that the text names."""
    named = {"bits": bits_of, "nats": nats_of, "Gini": gini_of, "error rate": error_of}
    return next(measure for word, measure in named.items() if word in text)


def counts_by_row(table):
    """Without any impurity that the table gives away."""
    end = -1 if table.header[-1] == "Gini" else None
    return {row[0]: [int(cell) for cell in row[1:end]] for row in table.rows}


def only_counts(table):
    return [int(cell) for cell in table.rows[0]]


def labelled_rows(table):
    *predictors, labels = table.rows
    return [
        ({row[0]: Fraction(row[i]) for row in predictors}, labels[i]) for i in range(1, len(labels))
    ]


def leaf_vote(asked):
    table = asked.tables[0]
    if asked.trees:
        point = {name: int(value) for name, value in re.findall(r"(\w+) = (\d+)", asked.text)}
        leaf = leaf_for(asked.trees[0], point)
        labels = [y for x, y in labelled_rows(table) if leaf_for(asked.trees[0], x) == leaf]
        counts = {label: labels.count(label) for label in labels}
    else:
        leaf = re.search(r"R\d", asked.prompts[0])[0]
        counts = dict(zip(table.header[1:], counts_by_row(table)[leaf], strict=True))
    wanted = re.search(r"give to (\w+)", asked.prompts[1])[1]
    return [
        sole_best(counts, key=lambda label: -counts[label]),
        Fraction(counts[wanted], sum(counts.values())),
        error_of(counts.values()),
    ]


def gini(asked):
    counts = only_counts(asked.tables[0])
    extra = sum(counts) * (gini_of(counts) - error_of(counts))
    return [extra if "more errors" in prompt else gini_of(counts) for prompt in asked.prompts]


def entropy(asked):
    return [measure_in(prompt)(only_counts(asked.tables[0])) for prompt in asked.prompts]


def largest_impurity(asked):
    first, second = numbers(asked.text)
    if "node A" in asked.text:
        logs = measure_in(asked.text)
        in_a = next(k for k in count(1) if gini_of([1] * k) >= first)
        return [in_a, logs([1] * in_a), next(k for k in count(1) if logs([1] * k) >= second)]
    return [
        first / second if "how many rows" in prompt else measure_in(prompt)([1] * int(second))
        for prompt in asked.prompts
    ]
