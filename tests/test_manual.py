"""The manual's examples work, and its pages keep up with the program."""

import re
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor
from support import run, run_json, write

from studytool import generators
from studytool.cli.main import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_example_generator_sets_and_marks_what_scikit_learn_finds(home, tmp_path, monkeypatch):
    page = ROOT / "docs" / "generators.md"
    write(tmp_path, "stumps.py", *examples(page, "python"))
    write(home / "cards", "stumps.yaml", *examples(page, "yaml"))
    monkeypatch.setattr(generators, "__path__", [*generators.__path__, str(tmp_path)])
    for seed in range(6):
        which = ("stump-gain", "--seed", seed, "--level", seed % 3 + 1)
        row = re.search(r"^\W*y\b(.*)", run_json("show", *which)["question"], re.MULTILINE)
        y = np.array(re.findall(r"\d+", row[1]), dtype=float)
        x = np.arange(len(y))[:, None]
        left = y - DecisionTreeRegressor(max_depth=1).fit(x, y).predict(x)
        gain = ((y - y.mean()) ** 2).sum() - (left**2).sum()
        assert run_json("mark", *which, "--", f"{gain:.2f}")["marks"] == 1
    del sys.modules["studytool.generators.stumps"]


@pytest.mark.parametrize("page", [ROOT / "README.md", ROOT / "docs" / "cards.md"])
def test_the_sample_cards_have_no_faults(page, tmp_path):
    assert examples(page, "yaml")
    for text in examples(page, "yaml"):
        assert run_json("check", write(tmp_path, "sample.yaml", text))["cards"]


def test_every_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        text = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text(encoding="utf-8"))
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / name if name else page
            assert target.is_file(), f"{page.name}: {name}"
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                slugs = [re.sub(r"[^\w-]", "", h.lower().replace(" ", "-")) for h in headings]
                assert anchor in slugs, f"{page.name}: {name}#{anchor}"


def test_every_page_and_command_is_listed():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    commands = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    assert [name for name in COMMANDS if not re.search(rf"`{name}\b", commands)] == []


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("sh", "show"),
        ("review --deck t", "trees"),
        ("due --topic pru", "pruning"),
        ("show leaf-r", "leaf-rss"),
    ],
)
def test_the_shell_completes_commands_and_names(typed, offered, monkeypatch):
    run("due")
    assert "_STUDYTOOL_COMPLETE" in run("completion", "fish").stdout
    monkeypatch.setenv("_STUDYTOOL_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"studytool {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert f"plain,{offered}" in run().stdout.split()
