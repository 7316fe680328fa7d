"""A sample of what `make sweep` compares on thousands of levels."""

import collections

from tests.quest.random_levels import compared


def test_the_proof_agrees_with_a_search_over_every_cell_and_inventory():
    outcomes = collections.Counter(map(compared, range(250)))
    assert outcomes.keys() == {"playable", "unwinnable", "can be lost", "incomplete"}
    assert min(outcomes.values()) >= 20
