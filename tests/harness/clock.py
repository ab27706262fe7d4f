"""The servers' movable clock, and RFC 3339. Instants are seconds since the epoch."""

import struct
import time
from datetime import datetime, timezone
from pathlib import Path

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def format_time(instant: float) -> str:
    return datetime.fromtimestamp(instant, timezone.utc).isoformat(timespec="milliseconds")


def parse_time(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


class Clock:
    """Real time plus a shift, which the test build of the server reads from a file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._shift_ms = 0
        self._passed_ms = 0
        path.write_bytes(bytes(16))

    def now(self) -> float:
        return time.time() + self._shift_ms / 1000

    def after(self, seconds: float) -> str:
        return format_time(self.now() + seconds)

    def advance(self, seconds: float) -> None:
        """Time passes."""
        self._passed_ms += round(seconds * 1000)
        self.jump(seconds)

    def jump(self, seconds: float) -> None:
        """The calendar is set forward or back, and no time passes."""
        self._shift_ms += round(seconds * 1000)
        # The server maps the file, so it must never be truncated.
        with open(self.path, "r+b", buffering=0) as file:
            file.write(struct.pack("<qq", self._shift_ms, self._passed_ms))

    def move_past(self, text: str) -> None:
        self.advance(max(0, parse_time(text) - self.now()) + 0.01)
