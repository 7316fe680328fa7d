import dataclasses

import pytest

from levelsmith import InputError, puzzle, save


@pytest.mark.parametrize(
    ("board", "blocks", "count"), [("6x6", 8, 1200), (".##./####/####", 3, 5), ("120x11", 40, 3)]
)
def test_a_pack_is_written_as_its_levels_would_be(tmp_path, board, blocks, count):
    pack = puzzle.generate_many(None, blocks, True, board=board, count=count, seed="é")[::-1]
    save(pack, tmp_path / "pack.json")
    save(list(pack), tmp_path / "levels.json")
    assert (tmp_path / "pack.json").read_bytes() == (tmp_path / "levels.json").read_bytes()


@pytest.mark.parametrize("field", range(4))
def test_parts_that_do_not_fit_are_refused(tmp_path, field):
    pack = puzzle.generate_many(4, 4, count=2, seed=1)
    parts = pack.parts.copy()
    parts[1, 0, field] = 16
    with pytest.raises(InputError, match="do not fit"):
        save(dataclasses.replace(pack, parts=parts), tmp_path / "pack.json")
