import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from levelsmith import InputError
from levelsmith.core.randomness import below, decision_key, happens, mix, odds, seed_key
from levelsmith.core.seeds import seed_range, seed_text

INT64 = st.integers(-(2**63), 2**63 - 1)


@numba.njit
def mixed_in_a_kernel(key, part):
    # Twice over, so that the optimiser knows that the second key is not negative.
    return mix(mix(key, part), 1)


@pytest.mark.parametrize(
    ("seed", "name", "parts", "draw"),
    [
        ("7", "pit", (), 5688392232550803652),
        ("7", "pit", (0,), 5591056450474234388),
        ("7", "pit", (3, -4), 2799693484065261292),
        ("7", "pit", (-4, 3), 183451978413409719),
        ("scarab", "maze", (1000000000, -1000000000, 1), 8915236515656460330),
        ("9007199254740993", "maze", (0,), 187269649785124562),
    ],
)
def test_fixed_vectors(seed, name, parts, draw):
    assert decision_key(seed_key(seed), name, *parts) == draw


@given(INT64, INT64)
def test_scalars_arrays_and_kernels_agree(key, part):
    expected = mix(mix(key, part), 1)
    assert 0 <= expected < 2**63
    assert mix(mix(key, np.array([part])), 1).tolist() == [expected]
    assert mixed_in_a_kernel(key, part) == expected


def test_neighbouring_cells_draw_evenly_and_independently():
    draws = decision_key(seed_key("7"), "test", np.arange(-150, 150)[:, None], np.arange(300))
    dice = below(draws, 6)
    for pairs in (dice[1:] * 6 + dice[:-1], dice[:, 1:] * 6 + dice[:, :-1], dice * 6 + dice.T):
        assert np.bincount(pairs.ravel()) == pytest.approx(pairs.size / 36, rel=0.15)
    assert happens(draws, odds(0.08)).mean() == pytest.approx(0.08, abs=0.004)
    assert not happens(draws, odds(0)).any()
    assert happens(draws, odds(1)).all()


def test_one_seed_has_many_spellings():
    assert {seed_text(seed) for seed in (7, "7", " 007\n", "+7", np.int32(7))} == {"7"}
    assert seed_text("cafe\u0301") == seed_text("caf\u00e9")
    assert seed_text(9007199254740993) == "9007199254740993"


@pytest.mark.parametrize("seed", ["", " ", 7.5, None, True, "a\0b", "x" * 300, 10**300])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(InputError, match="seed"):
        seed_text(seed)


def test_a_range_of_seeds_includes_both_ends():
    assert list(seed_range("-1..2")) == [-1, 0, 1, 2]
    with pytest.raises(InputError, match=r"FIRST\.\.LAST"):
        seed_range("9..1")
