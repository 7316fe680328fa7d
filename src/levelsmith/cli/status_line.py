"""One line on the terminal that says what a long command is doing.

It moves only by carriage returns and never hides the cursor, so even a command that is killed
leaves the terminal in order.
"""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any, TextIO, cast

from levelsmith.core.progress import Stage, current_stages, watched

# Python and the first imports have taken the rest of the first second.
_SECONDS_UNSEEN = 0.8
# A stage within another is shown only once it has lasted, so that a batch does not flicker.
_SECONDS_TO_MATTER = 0.4
# What was printed may be on its way to the terminal through another program.
_SECONDS_AFTER_OUTPUT = 0.1
_SECONDS_TO_ESTIMATE = 2
_BAR_LENGTH = 20
_USUAL_COLUMNS = 80

_showing = contextlib.ExitStack()


@contextlib.contextmanager
def status_line() -> Iterator[None]:
    """Show the current stages if the block takes over a second, and stderr is a terminal."""
    with _showing:
        if sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            line = _Line(sys.stderr)
            stdout, stderr = (cast(TextIO, _MakingWay(it, line)) for it in (sys.stdout, sys.stderr))
            _showing.enter_context(contextlib.redirect_stdout(stdout))
            _showing.enter_context(contextlib.redirect_stderr(stderr))
            _showing.callback(line.end)
            _showing.enter_context(watched(line.draw))
        yield


def end_status_line() -> None:
    """For a command that goes on running when nobody waits for it, as a server does."""
    _showing.close()


class _Line:
    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal
        self._lock = threading.RLock()
        self._began = time.monotonic()
        self._hidden_until = self._began + _SECONDS_UNSEEN
        self._is_shown = False
        self.is_mid_line = False
        """Whether the cursor stands after printed text, which drawing would cover."""
        is_unicode = terminal.encoding.lower().startswith("utf")
        self._spinner, self._bar = ("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏", "█░") if is_unicode else ("|/-\\", "#.")

    def draw(self) -> None:
        now = time.monotonic()
        if now < self._hidden_until or self._is_in_background():
            return
        stages = current_stages()
        shown = stages[:1] + [each for each in stages[1:] if now - each.began > _SECONDS_TO_MATTER]
        doing = dict.fromkeys(self._in_words(each, now) for each in shown) or ["Working"]
        spinner = self._spinner[int(now * 10) % len(self._spinner)]
        text = f"{spinner} {_duration(now - self._began)}  {', '.join(doing)}"
        with self._lock:
            if now >= self._hidden_until and not self.is_mid_line:
                self._is_shown = True
                self._put(text)

    @contextlib.contextmanager
    def making_way(self) -> Iterator[None]:
        """Take the line away while something else is written."""
        with self._lock:
            self._erase()
            yield
            self._hidden_until = max(self._hidden_until, time.monotonic() + _SECONDS_AFTER_OUTPUT)

    def end(self) -> None:
        with self._lock:
            self._hidden_until = float("inf")
            self._erase()

    def _erase(self) -> None:
        if self._is_shown and not self._is_in_background():
            self._put("")
        self._is_shown = False

    def _in_words(self, stage: Stage, now: float) -> str:
        if stage.total is None or stage.total < 2:
            return stage.label
        done = min(stage.done, stage.total)
        filled = _BAR_LENGTH * done // stage.total
        bar = self._bar[0] * filled + self._bar[1] * (_BAR_LENGTH - filled)
        words = f"{stage.label} {bar} {done:,}/{stage.total:,}"
        # The first of a batch also waits for imports and kernels, so it says little of the rest.
        if stage.first_done is not None and now - stage.first_done[0] > _SECONDS_TO_ESTIMATE:
            seconds, since = now - stage.first_done[0], done - stage.first_done[1]
            if since > 0 and done < stage.total:
                words += f" ({_duration(seconds * (stage.total - done) / since)} left)"
        return words

    def _put(self, text: str) -> None:
        from rich.cells import set_cell_size

        encoding = self._terminal.encoding
        text = "".join(letter if letter.isprintable() else "?" for letter in text)
        text = text.encode(encoding, "replace").decode(encoding)
        # A terminal that has closed is no reason to fail.
        with contextlib.suppress(OSError):
            columns = os.get_terminal_size(self._terminal.fileno()).columns or _USUAL_COLUMNS
            # A line that filled the last column would wrap on some terminals.
            self._terminal.write(f"\r{set_cell_size(text, columns - 1)}\r")
            self._terminal.flush()

    def _is_in_background(self) -> bool:
        """After `&` or `bg`, the line belongs to the shell's prompt."""
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                return os.tcgetpgrp(self._terminal.fileno()) != os.getpgrp()
        return False


class _MakingWay:
    """Stands in for stdout or stderr, and takes the line away before each write."""

    def __init__(self, stream: TextIO, line: _Line) -> None:
        self._stream, self._line, self._is_terminal = stream, line, stream.isatty()
        self._is_file = not self._is_terminal and stream.seekable()

    def write(self, text: str) -> int:
        if not text or self._is_file:
            return self._stream.write(text)
        with self._line.making_way():
            if self._is_terminal:
                self._line.is_mid_line = text[-1] != "\n"
            return self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def _duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
