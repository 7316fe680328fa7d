"""A world that holds one level. Games and exports need to know no more of a generator than this."""

import functools
from abc import ABC, abstractmethod
from collections.abc import Sequence

from levelsmith.core.collector import collector_paused
from levelsmith.quest.definition import Quest
from levelsmith.quest.proof import verdict_on
from levelsmith.quest.proof.survey import Survey
from levelsmith.quest.proof.verdict import Verdict
from levelsmith.voxel.markers import Marker
from levelsmith.voxel.region import Region
from levelsmith.voxel.storeys import Storey, storeys_in
from levelsmith.voxel.world import World, checked_box


class LevelWorld(World, ABC):
    """It can say what it promises, and where everything is, without painting a voxel."""

    @functools.cached_property
    def quest(self) -> Quest:
        return self._make_quest()

    @functools.cached_property
    def places(self) -> tuple[Marker, ...]:
        """A cell to stand in at each room, stair and landmark, from the top down."""
        return tuple(self._list_places())

    @functools.cached_property
    def storeys(self) -> list[Storey]:
        return storeys_in(self.about)

    def region(self, lo: Sequence[int], hi: Sequence[int], until: str | None = None) -> Region:
        """A finished region that holds the whole level has the quest in its `about`."""
        box = checked_box(lo, hi)
        if until is not None or not box.contains(self.bounds):
            return self._region(box, until)
        with collector_paused():
            region = self._region(box)
            region.about = {**region.about, "quest": self.quest.as_json()}
        return region

    def verdict_on(self, survey: Survey) -> Verdict:
        """The proof of this level, with any rules that its generator adds."""
        return verdict_on(survey)

    @abstractmethod
    def _make_quest(self) -> Quest: ...

    @abstractmethod
    def _list_places(self) -> Sequence[Marker]: ...
