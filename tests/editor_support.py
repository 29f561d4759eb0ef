"""A stand-in for the student's editor."""

import json
import shlex
import sys

SCRIPT = """
import json, pathlib, sys
here = pathlib.Path(__file__).parent
(here / "arguments.json").write_text(json.dumps(sys.argv[1:]))
path = pathlib.Path(sys.argv[-1])
old, new = json.loads((here / "change.json").read_text())
path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
"""


class Editor:
    def __init__(self, folder, monkeypatch):
        self._folder = folder
        (folder / "editor.py").write_text(SCRIPT)
        monkeypatch.delenv("VISUAL", raising=False)
        monkeypatch.setenv("EDITOR", shlex.join([sys.executable, str(folder / "editor.py")]))
        self.will_replace("", "")

    def will_replace(self, old, new):
        (self._folder / "change.json").write_text(json.dumps([old, new]))

    @property
    def arguments(self):
        return json.loads((self._folder / "arguments.json").read_text())
