"""Driving a terminal program through a pty, and timing what it draws. POSIX only."""

import os
import pty
import select
import subprocess
import termios
import time


class Terminal:
    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self._pty, child = pty.openpty()
        termios.tcsetwinsize(child, (24, 80))
        environment = os.environ | {"TERM": "xterm-256color"} | environment
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self._since = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=child, stdout=child, stderr=child, env=environment
        )
        os.close(child)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.send("\x11")  # Ctrl+Q
        try:
            while self._process.poll() is None:
                self.drain(0.02)
        except OSError:
            self._process.wait()
        os.close(self._pty)

    def send(self, keys: str) -> None:
        self._since = time.perf_counter()
        os.write(self._pty, keys.encode())

    def wait_for(self, *texts: str) -> tuple[float, str]:
        """Seconds from the launch or the last key until one of `texts` is drawn, and the output."""
        output = b""
        while not any(text.encode() in output for text in texts):
            if not select.select([self._pty], [], [], 120)[0]:
                raise TimeoutError(f"Never saw {texts}: {output[-2000:]!r}")
            output += os.read(self._pty, 1 << 16)
        return time.perf_counter() - self._since, output.decode(errors="replace")

    def drain(self, quiet_seconds: float) -> tuple[float, str]:
        """Reads until drawing stops. Seconds from the last key to the last byte, and the output."""
        output, last = b"", self._since
        while select.select([self._pty], [], [], quiet_seconds)[0]:
            output += os.read(self._pty, 1 << 16)
            last = time.perf_counter()
        return last - self._since, output.decode(errors="replace")
