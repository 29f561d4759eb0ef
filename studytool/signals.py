"""Putting off the signals that would end the program, until it has saved its work."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def noted(*names: str) -> Iterator[list[int]]:
    """Each is only added to the list. Names that this platform lacks are skipped."""
    received: list[int] = []
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {n: signal.signal(n, lambda number, _: received.append(number)) for n in numbers}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
