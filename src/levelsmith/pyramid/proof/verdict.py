"""What the proof answers."""

from dataclasses import asdict, dataclass
from typing import Any

from levelsmith.voxel.box import Cell

_FAILURES_SHOWN = 12


@dataclass(frozen=True)
class Failure:
    rule: str
    """Which rule is broken, as one word."""
    place: str
    """The place that it concerns, or the nearest one."""
    cell: Cell
    problem: str

    def __str__(self) -> str:
        return f"{self.place}, cell {self.cell}: {self.problem}"


@dataclass(frozen=True)
class Verdict:
    """True when the tomb is playable and sound."""

    seed: str
    places: int
    failures: tuple[Failure, ...]

    @property
    def ok(self) -> bool:
        return not self.failures

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        if self.ok:
            return f"Seed {self.seed} is playable and sound: all {self.places} places are reached."
        lines = [f"  {failure}" for failure in self.failures[:_FAILURES_SHOWN]]
        if hidden := len(self.failures) - len(lines):
            lines.append(f"  and {hidden} more, which `check --json` lists")
        return "\n".join([f"Seed {self.seed} fails:", *lines])

    def as_json(self) -> dict[str, Any]:
        return {"seed": self.seed, "ok": self.ok, **asdict(self)}
