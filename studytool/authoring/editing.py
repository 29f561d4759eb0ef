"""Opening a card in the student's editor. A built-in card is edited as an override."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from studytool.authoring.checking import note_faults
from studytool.authoring.overrides import override_of, override_path
from studytool.content.fault import Fault
from studytool.content.loading import load_file
from studytool.content.note import Note
from studytool.errors import UserError
from studytool.signals import noted
from studytool.store.card_files import is_built_in
from studytool.store.collection import Collection
from studytool.store.delivery import one_writer

# How to open at a line and wait, for the editors that do not take `+LINE FILE`.
_ARGUMENTS = {
    ("code", "code-insiders", "codium", "cursor"): "--wait --goto {path}:{line}",
    ("subl", "sublime_text", "zed"): "--wait {path}:{line}",
    ("hx", "helix"): "{path}:{line}",
    ("gedit",): "--wait +{line} {path}",
    ("gvim", "mvim"): "--nofork +{line} {path}",
    ("kate",): "--block --line {line} {path}",
    ("mate",): "--wait --line {line} {path}",
    ("notepad++",): "-n{line} {path}",
    ("notepad", "open"): "{path}",
}


class Edited(NamedTuple):
    note: Note | None
    """None if no card has the id any more."""
    faults: list[Fault]
    message: str


def edit_note(collection: Collection, note: Note) -> Edited:
    """`note` may be one that an earlier edit broke: its file is then opened at the fault."""
    command = editor_command()
    collection.back_up_daily()
    collection.refresh()
    note = collection.catalogue.note(note.id) or note
    copy = None
    if is_built_in(note):
        with one_writer(collection.home):
            if not override_path(collection, note).exists():
                (copy := override_of(collection, note)).save()
        path = override_path(collection, note)
    else:
        path = Path(note.path)
    before = load_file(path)
    lines = [found.line for found in before.notes if found.id == note.id]
    try:
        _run(command, path, [*lines, *(fault.line for fault in before.faults), note.line][0])
    finally:
        # An unchanged copy would only shut out later corrections to the built-in card.
        if copy and path.exists() and path.read_bytes() == copy.text.encode():
            path.unlink()
        collection.refresh()
    return _outcome(collection, note, path)


def editor_command() -> list[str]:
    typed = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not typed:
        typed = next(filter(shutil.which, ("nano", "vi", "notepad")), "vi")
    try:
        words = [typed] if shutil.which(typed) else shlex.split(typed, posix=os.name != "nt")
    except ValueError:
        words = [typed]
    if program := shutil.which(Path(words[0].strip('"')).expanduser().as_posix()):
        return [program, *words[1:]]
    raise UserError(f"The editor '{typed}' was not found. Set EDITOR to one that you have.")


def _run(command: list[str], path: Path, line: int) -> None:
    name = Path(command[0]).stem.lower()
    form = next((form for names, form in _ARGUMENTS.items() if name in names), "+{line} {path}")
    arguments = [word.format(path=path, line=line) for word in form.split()]
    with noted("SIGINT", "SIGHUP"):  # these are the editor's to handle
        status = subprocess.run([*command, *arguments], check=False).returncode
    if status:
        raise UserError(f"The editor ended with status {status}. Whatever it saved is kept.")


def _outcome(collection: Collection, before: Note, path: Path) -> Edited:
    after = collection.catalogue.note_or_heir(before.id)
    faults = [fault for fault in collection.catalogue.faults() if Path(fault.path) == path]
    faults += note_faults(after, collection.folders) if after else []
    if after is None:
        message = f"{before.id} is no longer there. Its history is kept: see `studytool attach`."
    elif after._replace(line=0) == before._replace(line=0):
        message = f"{before.id} is unchanged."
    elif after.override:
        message = f"Saved your own version of {after.id}."
    else:
        message = f"Saved {after.id}."
    return Edited(after, faults, message)
