import errno
import os
import sys

import pytest

from levelsmith import InputError, puzzle
from levelsmith.core.files import check_writable, read_text, safe_write
from levelsmith.export import choose_outputs, save_all


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "No space"), InputError)],
)
def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, failure, raised):
    path = tmp_path / "pack.json"
    path.write_text("old")

    def write_half():
        with safe_write(path) as file:
            file.write(b"half")
            raise failure

    with pytest.raises(raised):
        write_half()
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("failing", [0, 1])
def test_a_disk_that_fills_at_the_last_moment_changes_no_output(tmp_path, monkeypatch, failing):
    paths = [tmp_path / "pack.json", tmp_path / "pack.svg"]
    for path in paths:
        path.write_text("old")
    level, turns = puzzle.from_code("L1PJTHZ68LA"), iter(range(2))

    def fsync(descriptor):
        if next(turns) == failing:
            raise OSError(errno.ENOSPC, "No space")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(InputError, match="No space"):
        save_all([level], choose_outputs("puzzles", paths))
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old", "old"]


def test_names_that_windows_reserves_are_refused_there(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    for name in ("con.json", "NUL", "Com1.tar.zip", "12:30.json", "why?.png", "pack.json."):
        with pytest.raises(InputError, match="Windows does not allow"):
            check_writable(tmp_path / name)
    for name in ("console.json", "my con.json", "level[1].json", "été.json"):
        assert check_writable(tmp_path / name).name == name


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_writing_keeps_a_link_and_the_mode_of_its_file(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    with safe_write(link) as file:
        file.write(b"new")
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)


@pytest.mark.parametrize(("name", "cause"), [("missing/a", "no folder"), (".", "a folder")])
def test_an_impossible_path_is_named(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause), safe_write(tmp_path / name):
        pass


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_text_reads_the_same_in_any_unicode_encoding(tmp_path, encoding):
    (tmp_path / "a").write_text("seed = 'Khéops'", encoding=encoding)
    assert read_text(tmp_path / "a", 100) == "seed = 'Khéops'"


def test_unreadable_files_are_explained(tmp_path):
    (tmp_path / "a").write_text("Khéops", encoding="latin-1")
    for name, largest, cause in [("a", 100, "UTF-8"), ("a", 3, "too large"), ("b", 9, "read")]:
        with pytest.raises(InputError, match=cause):
            read_text(tmp_path / name, largest)


def test_a_long_file_is_whole(tmp_path):
    parts = [bytes([number]) * 2**23 for number in range(10)]
    with safe_write(tmp_path / "long") as file:
        file.writelines(parts)
    assert (tmp_path / "long").read_bytes() == b"".join(parts)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows half a surrogate pair")
def test_a_path_that_the_system_cannot_spell_is_refused():
    with pytest.raises(InputError, match="a character that no path may hold"):
        read_text("\ud800.json", 100)
