"""The moments at which studytool backs up by itself."""

import sqlite3
from contextlib import closing

import genanki
from support import answer, run, run_json, session_on, write_cards

from studytool.store import log
from studytool.store.collection import open_collection
from studytool.store.log import HISTORY_FILE


def study(home, clock):
    write_cards(home, "a")
    with open_collection(home, clock) as collection:
        answer(session_on(collection))


def test_a_migration_copies_the_history_first(home, clock, monkeypatch):
    study(home, clock)
    monkeypatch.setattr(log, "MIGRATIONS", (*log.MIGRATIONS, ("DELETE FROM events",)))
    assert run_json("stats")["reviews"] == 0
    with closing(sqlite3.connect(home / "backups" / "history-format-1-1.sqlite3")) as copy:
        assert copy.execute("SELECT count(*) FROM events").fetchone() == (1,)


def test_there_is_no_migration_without_that_copy(home, clock, monkeypatch):
    study(home, clock)
    (home / "backups").write_text("in the way")
    with monkeypatch.context() as patch:
        patch.setattr(log, "MIGRATIONS", (*log.MIGRATIONS, ("DELETE FROM events",)))
        assert "No backup could be made" in run("stats").stderr
    assert run_json("stats")["reviews"] == 1


def test_an_anki_import_backs_up_first_if_it_will_change_something(home, clock, tmp_path):
    study(home, clock)
    run("export", tmp_path / "mine.apkg", "--deck", "mine")
    run_json("import", tmp_path / "mine.apkg")
    package = genanki.Deck(1_500_000_000, "other")
    package.add_note(genanki.Note(genanki.BASIC_MODEL, ["front", "back"]))
    package.write_to_file(tmp_path / "other.apkg")
    run_json("import", tmp_path / "other.apkg", "--dry-run")
    assert not list(home.glob("backups/daily-*.zip"))
    run_json("import", tmp_path / "other.apkg")
    assert len(list(home.glob("backups/daily-*.zip"))) == 1


def test_a_damaged_history_names_the_backup_that_brings_it_back(home, clock):
    study(home, clock)
    run_json("add", "--front", "Q", "--back", "A")
    (backup,) = (home / "backups").glob("daily-*.zip")
    (home / HISTORY_FILE).write_bytes(b"garbage" * 1000)
    assert f"studytool import {backup}" in run("due").stderr
    (home / HISTORY_FILE).unlink()
    assert run("import", backup).exit_code == 0
    assert run_json("stats")["reviews"] == 1


def test_a_lost_history_is_said_until_its_backup_is_imported(home, clock):
    study(home, clock)
    run("exam", "set", "in 9 days")
    run_json("add", "--front", "Q", "--back", "A")
    (backup,) = (home / "backups").glob("daily-*.zip")
    backup = backup.rename(backup.with_name("daily-2020-01-01.zip"))
    (home / HISTORY_FILE).unlink()
    clock.advance(days=1)
    study(home, clock)
    assert f"studytool import {backup}" in run("add", "--front", "R", "--back", "A").stderr
    assert list((home / "backups").glob("daily-*")) == [backup]
    assert "The exam is now on" in run("import", backup).stderr
    assert (run("due").stderr, run_json("stats")["reviews"]) == ("", 2)
