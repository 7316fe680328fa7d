"""Why a search for levels ended short, and what to ask for instead."""

import collections
from collections.abc import Sequence

from levelsmith.puzzle.generation.candidates import Candidates
from levelsmith.puzzle.generation.islands import island_trouble
from levelsmith.puzzle.settings import Settings
from levelsmith.puzzle.solver.grading import distance_to_band

# The search for a first level never goes on past this much work, which takes some minutes.
MOST_WORK = 100_000_000
# It ends after this much if every candidate has failed by far. Each must have missed its band by so
# many points, or have kept so many separate rivals. Settings that miss by half as much seldom give
# a level.
_WORK_BEFORE_JUDGING = 300_000
_FAR_FROM_BAND, _MANY_RIVALS, _MANY_RIVALS_WITH_TRIANGLES = 6.5, 6, 10


def _are_all_far(misses: Sequence[float], far: float) -> bool:
    """Whether each miss is far. One miss alone must be twice that."""
    return sum(misses) >= 2 * far and min(misses) >= far


class Shortage:
    """Watches the candidates go by, to explain why too few of them were levels."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._most_cuts = 0
        self._bands: collections.Counter[str] = collections.Counter()
        self._candidates = self._work = 0
        self._scores: list[float] = []
        self._rivals: list[int] = []

    def watch(self, made: Candidates) -> None:
        self._most_cuts = max(self._most_cuts, int(made.cuts.max()))
        self._bands.update(grade.band for grade in made.grades if grade)

    def watch_failed(self, made: Candidates) -> None:
        """Note how badly some candidates failed, while none has given a level yet."""
        self._candidates += len(made.signatures)
        self._work += made.work
        self._scores += [grade.score for grade in made.grades if grade]
        self._rivals += made.rivals

    def hopelessness(self) -> str | None:
        """The message for giving up early, if the failures so far leave no hope of a level."""
        band = self._settings.difficulty
        gaps = [distance_to_band(score, band) for score in self._scores] if band else []
        misses_band = _are_all_far(gaps, _FAR_FROM_BAND)
        many = _MANY_RIVALS_WITH_TRIANGLES if self._settings.triangles else _MANY_RIVALS
        keeps_rivals = not self._scores and _are_all_far(self._rivals, many)
        if self._work > _WORK_BEFORE_JUDGING and (misses_band or keeps_rivals):
            return self.explain(0, 1, self._candidates)
        if self._work > MOST_WORK:
            turns = "" if self._settings.moves == "slide" else ", or moves slide"
            return (
                f"found no level {self._where}: proving one unique takes too long; "
                f"try fewer blocks, a smaller board{turns}"
            )
        return None

    @property
    def _where(self) -> str:
        return f"on {self._settings.silhouette.name} with {self._settings.blocks} blocks"

    def explain(self, found: int, count: int, patience: int) -> str:
        """The message for giving up after `patience` failures, with `found` of `count` made."""
        if not found:
            tried = f"none of {patience:,} candidates" if patience > 1 else "no candidate"
            return f"found no level {self._where}: {tried} {self._obstacle()}"
        return (
            f"found only {found:,} of the {count:,} levels asked for {self._where}: "
            f"the next {patience:,} candidates all {self._repeats()}"
        )

    def _repeats(self) -> str:
        """The end of the message, when some levels were found."""
        settings = self._settings
        cause = "repeated earlier pieces"
        remedy = "a larger grid" if settings.triangles else "a larger grid or triangles"
        if settings.steered:
            cause += f" or could not be made {settings.difficulty or 'unique'}"
        elif settings.cuts:
            cause += f" or had no room for {settings.cuts} cuts"
        if settings.cuts:
            remedy += " or another number of cuts"
        return f"{cause}; ask for fewer levels, or try {remedy}"

    def _obstacle(self) -> str:
        """The end of the message, when no level was found."""
        settings = self._settings
        if self._bands:
            return self._missed_band()
        if not settings.steered:
            if not settings.cuts:
                return "had room for a cut; try fewer blocks, or no triangles"
            return (
                f"had room for {settings.cuts} cuts; the most was {self._most_cuts}, "
                "so ask for fewer"
            )
        goal = "could be made unique and balanced" if settings.balanced else "could be made unique"
        if trouble := island_trouble(settings.silhouette, settings.moves):
            return f"{goal}, since {trouble}"
        if not settings.triangles:
            return f"{goal} by moving cells; turn triangles on, or ask for fewer blocks"
        if settings.cuts:
            return (
                f"{goal} with cuts at exactly {settings.cuts}; try another number, or leave it out"
            )
        return f"{goal}; try fewer blocks or a fuller board"

    def _missed_band(self) -> str:
        settings = self._settings
        usual = self._bands.most_common(1)[0][0]
        only_slides = settings.moves == "slide"
        needs_harder = settings.difficulty == "hard" or usual == "easy"
        if needs_harder:
            applies = {
                "more blocks": True,
                "a larger board": True,
                "moves that turn": only_slides,
                "fewer cuts": bool(settings.cuts),
            }
        else:
            applies = {
                "fewer blocks": True,
                "a smaller board": True,
                "moves slide": not only_slides,
                "more cuts": bool(settings.cuts),
                "triangles": not settings.triangles,
            }
        advice = ", ".join(remedy for remedy in applies if applies[remedy])
        return f"could be made {settings.difficulty}; most came out {usual}. Try one of: {advice}"
