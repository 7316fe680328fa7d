"""What the proof answers."""

from dataclasses import asdict, dataclass
from typing import Any

from levelsmith.core.errors import UnplayableError
from levelsmith.quest.proof.plays import Step
from levelsmith.voxel.box import Cell

# One mistake can cause thousands of traps or skips, and each play takes work to spell out.
MOST_OF_A_RULE = 20
_FAILURES_SHOWN = 12


@dataclass(frozen=True)
class Failure:
    rule: str
    """Which rule is broken, as one word."""
    place: str
    """The place that it concerns, or the nearest one."""
    cell: Cell
    problem: str
    play: tuple[Step, ...] = ()
    """A shortest play that shows it. It is empty if walking there from the start is enough."""

    def __str__(self) -> str:
        shown_by = f" (play: {', '.join(map(str, self.play))})" if self.play else ""
        return f"{self.place}, cell {self.cell}: {self.problem}{shown_by}"


@dataclass(frozen=True)
class Verdict:
    """True when the level is playable and sound."""

    seed: str
    """Empty for a level that was made from none."""
    places: int
    failures: tuple[Failure, ...]

    @property
    def ok(self) -> bool:
        return not self.failures

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        subject = f"Seed {self.seed}" if self.seed else "The level"
        if self.ok:
            reached = f": all {self.places} places are reached" if self.places > 1 else ""
            return f"{subject} is playable and sound{reached}."
        return "\n".join([f"{subject} fails:", *self.lines()])

    def lines(self) -> list[str]:
        """The first few failures, as an indented list."""
        lines = [f"  {failure}" for failure in self.failures[:_FAILURES_SHOWN]]
        if hidden := len(self.failures) - len(lines):
            lines.append(f"  and {hidden} more, which `check --json` lists")
        return lines

    def require(self) -> None:
        """Raise an `UnplayableError` that lists the failures, if there are any."""
        if self.failures:
            raise UnplayableError(str(self))

    def as_json(self) -> dict[str, Any]:
        return {"seed": self.seed, "ok": self.ok, **asdict(self)}
