"""The long proof: many seeds at the defaults and at each end of each setting. Run `make sweep`."""

import sys

from levelsmith import pyramid
from levelsmith.core.jobs import available_workers, run_jobs
from tests.pyramid.extremes import LARGEST, TERRAINS, extremes, pitch, settings_of

AT_DEFAULTS, AT_EACH_END, AT_LARGEST, ON_EACH_TERRAIN = 2000, 100, 3, 20
WITH_SEALS_AT_EACH_PITCH = 1000


def prove(case):
    seed, overrides, terrain = case
    world = pyramid.create_world(seed, settings_of(overrides), TERRAINS.get(terrain))
    return case, pyramid.check(world)


def with_seals():
    """From one seal to as many as fit, with few rooms and pits and with many."""
    for layers, most in ((4, 12), (8, 7), (16, 2)):
        for seed in range(WITH_SEALS_AT_EACH_PITCH):
            sliders = [f"floors.complexity={seed % 5 / 4}", f"floors.room_density={seed % 11 / 10}"]
            yield seed, [f"seals.count={1 + seed // 3 % most}", *sliders, *pitch(layers)], None


def main():
    cases = [(seed, [], None) for seed in range(AT_DEFAULTS)]
    cases += [(seed, each, None) for each in extremes() for seed in range(AT_EACH_END)]
    cases += [(seed, [], name) for name in TERRAINS for seed in range(ON_EACH_TERRAIN)]
    cases += [(seed, LARGEST, None) for seed in range(AT_LARGEST)]
    cases += with_seals()
    failed = 0
    for case, verdict in run_jobs(prove, cases, available_workers()):
        if not verdict:
            failed += 1
            print(case, verdict.failures[0], flush=True)
    print(f"{len(cases) - failed} passed, {failed} failed")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main()
