"""The proof that a tomb is playable and sound. It reads the finished voxels, not the layouts."""

import functools
import itertools
from collections.abc import Generator, Iterable, Mapping, Sequence
from typing import Any

from levelsmith.core.errors import InputError, UnplayableError, quoted
from levelsmith.core.jobs import Workers, run_jobs
from levelsmith.core.seeds import Seed, many_seeds
from levelsmith.pyramid.blueprint import Blueprint
from levelsmith.pyramid.plugins import Plugin
from levelsmith.pyramid.proof.playable import walk_failures
from levelsmith.pyramid.proof.sound import anchor_failures, fluid_failures, shell_failures
from levelsmith.pyramid.proof.tomb import Tomb
from levelsmith.pyramid.proof.verdict import Failure, Verdict
from levelsmith.pyramid.settings import Settings
from levelsmith.pyramid.world import PyramidWorld
from levelsmith.voxel.region import Region

__all__ = ["Failure", "Verdict", "check", "check_seeds", "require_playable"]

_RULES = (walk_failures, shell_failures, fluid_failures, anchor_failures)


def check(tomb: PyramidWorld | Region) -> Verdict:
    """Prove a world, or a region that holds a whole tomb, such as one that was edited or loaded."""
    if not isinstance(tomb, PyramidWorld | Region):
        raise InputError(f"{quoted(tomb)} is no world or region; voxel.load reads a saved one")
    subject = Tomb(tomb.whole() if isinstance(tomb, PyramidWorld) else tomb)
    failures = itertools.chain.from_iterable(rule(subject) for rule in _RULES)
    return Verdict(subject.region.about["seed"], len(subject.places), tuple(failures))


def require_playable(tomb: PyramidWorld | Region) -> None:
    """Raise an `UnplayableError` that lists the failures, if the tomb has any."""
    if not (verdict := check(tomb)):
        raise UnplayableError(str(verdict))


def check_seeds(
    seeds: Seed | Iterable[Seed],
    settings: Settings | Mapping[str, Any] | None = None,
    *,
    plugins: Sequence[Plugin] = (),
    workers: Workers = 1,
) -> Generator[Verdict, None, None]:
    """The verdict on each seed's tomb, in order. `workers` is a count or a scheduler's address."""
    seeds = many_seeds(seeds)
    work = functools.partial(_check_seed, Blueprint.read(settings, plugins))
    return run_jobs(work, seeds, workers)


def _check_seed(blueprint: Blueprint, seed: Seed) -> Verdict:
    return check(blueprint.world(seed))
