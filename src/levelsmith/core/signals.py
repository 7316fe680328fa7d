"""Ending in good order when the system asks the process to stop."""

import signal
import sys
from types import FrameType

# Ctrl-C is not among them, since Python already turns it into an exception.
_NAMES = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGXCPU", "SIGBREAK")
STOP_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]

# In seconds. Windows, and any thread but the main one, notice an interruption only between waits.
LONGEST_WAIT = 0.05

_EXIT_CODE_BASE = 128


def unwind_on_stop_signals() -> None:
    """Have each signal unwind the program as Ctrl-C does, which ends workers and removes drafts."""
    for number in STOP_SIGNALS:
        # A signal that is ignored, as `nohup` arranges, stays ignored.
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, _unwind)


def _unwind(number: int, frame: FrameType | None) -> None:
    if number != signal.SIGTERM:
        # A closing terminal sends its signal twice, and the second must not stop the tidying up.
        signal.signal(number, signal.SIG_IGN)
    sys.exit(_EXIT_CODE_BASE + number)
