"""What the check of a build answers, in words and as JSON."""

from dataclasses import dataclass
from typing import Any

from levelsmith.quest.builds.site import Site
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.proof.verdict import Verdict

# Where a tool's own axes differ from ours.
_AXES_OF_FORMAT = {
    "vox": " MagicaVoxel's z is y here, and its y runs against z.",
    "mts": " Luanti's own z runs the other way.",
}


@dataclass(frozen=True)
class Report:
    site: Site
    survey: Survey
    verdict: Verdict
    has_goal: bool
    start_in_words: str
    """Where the start lies, if it was chosen and not given."""
    reached: int
    """How many cells of the site's `floor` some play comes to."""
    reached_indoors: int
    notes: tuple[str, ...]

    @property
    def headline(self) -> str:
        if self.has_goal:
            return "The build is playable" if self.verdict.ok else "The build fails"
        if self.verdict.ok:
            return "A player gets stuck nowhere"
        count = len(self.verdict.failures)
        return f"A player can get stuck in {count:,} {'place' if count == 1 else 'places'}"

    def __str__(self) -> str:
        verdict = f"{self.headline}{'.' if self.verdict.ok else ':'}"
        lines = [self._coordinates(), self._ground(), self._reach(), verdict]
        notes = [f"Note: {note}" for note in self.notes]
        return "\n".join([*lines, *self.verdict.lines(), *notes])

    def as_json(self) -> dict[str, Any]:
        site = self.site
        return {
            **self.verdict.as_json(),
            "lo": site.build.box.lo,
            "hi": site.build.box.hi,
            "ground": site.ground,
            "start": self.survey.quest.start,
            "floor": len(site.floor),
            "reached": self.reached,
            "floor_indoors": len(site.indoor_floor),
            "reached_indoors": self.reached_indoors,
            "unknown_blocks": site.build.about.get("unknown_blocks", []),
            "notes": self.notes,
        }

    def _coordinates(self) -> str:
        build = self.site.build
        spans = (f"{lo} to {hi - 1}" for lo, hi in zip(*build.box, strict=True))
        remark = _AXES_OF_FORMAT.get(str(build.about.get("source", {}).get("format")), "")
        return "Cells: x {} (east), y {} (up), z {} (south).".format(*spans) + remark

    def _ground(self) -> str:
        if self.site.ground is None:
            return "Ground: none round it."
        return f"Ground: taken to be flat round it, to stand on at y = {self.site.ground}."

    def _reach(self) -> str:
        site, start = self.site, self.survey.quest.start
        where = f"{start}, {self.start_in_words}" if self.start_in_words else start
        reach = f"{self.reached:,} of the build's {len(site.floor):,} cells to stand in"
        if indoors := len(site.indoor_floor):
            reach += f", and {self.reached_indoors:,} of the {indoors:,} under a roof"
        return f"Start: {where}.\nReached: {reach}."
