import pytest

from levelsmith import InputError
from levelsmith.export.numbered import numbered_outputs, save_numbered
from tests.game.drawn_levels import keep


def refused():
    raise InputError("it is too large")


def test_a_refused_level_leaves_older_files_and_no_new_ones(tmp_path):
    (tmp_path / "3.npz").write_text("old")
    patterns = [tmp_path / "{n}.npz", tmp_path / "new/{n}/level.npz"]
    with (
        pytest.raises(InputError, match="level 2 cannot be written, so none was: it is too large"),
        numbered_outputs(patterns, 3) as outputs,
    ):
        save_numbered([keep, refused, keep], outputs, {})
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("3.npz", "old")]


def test_a_file_in_the_way_of_a_folder_is_named(tmp_path):
    (tmp_path / "levels").write_text("mine")
    with (
        pytest.raises(InputError, match=r"cannot make the folder .*levels"),
        numbered_outputs([tmp_path / "levels/{n}.npz"], 2),
    ):
        pass
