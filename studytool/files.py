"""Writing a file whole or not at all, and noticing that one has changed."""

import os
from pathlib import Path

from studytool.errors import UserError


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` in one step, so that a failure leaves the old file as it was."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise UserError(
            f"{path} could not be written ({error.strerror}), and any file already there is "
            "unchanged. Choose a folder that exists and has room."
        ) from None
    finally:
        draft.unlink(missing_ok=True)


def stamp_of(path: str | Path) -> str:
    """Changes whenever the file does. Empty if there is no file."""
    try:
        status = os.stat(path)  # noqa: PTH116 - a Path for each card file slows every start
    except FileNotFoundError:
        return ""
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
