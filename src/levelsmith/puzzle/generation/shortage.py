"""Why a search for levels ended short, and what to ask for instead."""

import collections

from levelsmith.puzzle.generation.candidates import Candidates
from levelsmith.puzzle.generation.islands import island_trouble
from levelsmith.puzzle.settings import Settings


class Shortage:
    """Watches the candidates go by, to explain why too few of them were levels."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._most_cuts = 0
        self._bands: collections.Counter[str] = collections.Counter()

    def watch(self, made: Candidates) -> None:
        self._most_cuts = max(self._most_cuts, int(made.cuts.max()))
        self._bands.update(grade.band for grade in made.grades if grade)

    def explain(self, found: int, count: int, patience: int) -> str:
        """The message for giving up after `patience` failures, with `found` of `count` made."""
        settings = self._settings
        where = f"on {settings.silhouette.name} with {settings.blocks} blocks"
        if not found:
            return f"found no level {where}: none of {patience:,} candidates {self._obstacle()}"
        return (
            f"found only {found:,} of the {count:,} levels asked for {where}: "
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
