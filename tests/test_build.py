"""Installing the package from a checkout leaves the checkout fit to work in."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from hatch_build import PackageHook

ROOT = Path(__file__).parents[1]


def test_a_build_fetches_no_checkers_and_removes_none(tmp_path, monkeypatch):
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_update_notifier", "false")
    files = {
        "checker/package.json": {"name": "checker", "version": "1.0.0"},
        "web/package.json": {"devDependencies": {"checker": "file:../checker"}},
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(json.dumps(content))
    (tmp_path / "web/build.js").touch()
    (tmp_path / "integrations").mkdir()
    hook = PackageHook(str(tmp_path), {}, None, None, str(tmp_path), "wheel")

    def has_checker_after(version):
        hook.initialize(version, {})
        return (tmp_path / "web/node_modules/checker").exists()

    builds = ("standard", "editable", "standard")
    assert [has_checker_after(version) for version in builds] == [False, True, True]


LINK = ".venv/lib/python3.11/site-packages/_editable_impl_levelsmith.pth"
BIOME = "web/node_modules/.bin/biome"


@pytest.mark.parametrize("lost", [None, LINK, BIOME])
def test_make_sets_up_again_once_an_install_has_undone_its_work(tmp_path, lost):
    shutil.copy(ROOT / "Makefile", tmp_path)
    inputs = ["pyproject.toml", "constraints.txt", "web/package.json"]
    for name in [*inputs, LINK, BIOME, ".venv/installed"]:
        if name != lost:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).touch()
    planned = subprocess.check_output(["make", "--dry-run", "lint"], cwd=tmp_path, text=True)
    assert ("--editable" in planned) == bool(lost)
