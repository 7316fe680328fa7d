"""The proof on levels where small keys can be spent in many orders."""

from benchmarks.measure import Comparison, best_cpu_seconds
from levelsmith import quest
from tests.quest.levels import hub, lattice

_CASES = {
    "proving 16 small-key doors round a hall": hub(16, keys_at_hand=1),
    "proving 17 small-key doors in a lattice": lattice(keys_at_hand=7),
}


def run() -> list[Comparison]:
    return [
        Comparison(name, _proofs_per_second(*level), "a tenth of a second", 10, "proofs/s", 1)
        for name, level in _CASES.items()
    ]


def _proofs_per_second(region, promised):
    return 1 / best_cpu_seconds(lambda: quest.check(region, promised).require(), 5)
