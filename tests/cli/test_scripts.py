from pathlib import Path

import pytest
from typer.testing import CliRunner

from levelsmith import InputError
from levelsmith.cli.app import app

INTEGRATIONS = Path(__file__).parents[2] / "integrations"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr("levelsmith.cli.app._prepare_for_one_job", lambda: None)

    def write(engine):
        arguments = ["scripts", engine, "-o", str(tmp_path / "new/folder")]
        assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0
        return tmp_path / "new/folder"

    return write


def files_in(folder):
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


@pytest.mark.parametrize("engine", [each.name for each in INTEGRATIONS.iterdir() if each.is_dir()])
def test_it_writes_each_integration_whole_and_may_be_run_again(write, engine):
    write(engine)
    assert files_in(write(engine)) == files_in(INTEGRATIONS / engine)


def test_an_edited_script_is_kept_and_nothing_is_written(write):
    folder = write("godot")
    (folder / "player.gd").write_text("mine")
    (folder / "hud.gd").unlink()
    before = files_in(folder)
    with pytest.raises(InputError, match=r"player\.gd is there already and differs"):
        write("godot")
    assert files_in(folder) == before


def test_a_misspelt_engine_is_refused(write, tmp_path):
    with pytest.raises(InputError, match="did you mean godot"):
        write("gdot")
    assert not list(tmp_path.iterdir())
