"""The manual's Python examples and commands run, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests import settings_page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    programs = {"levelsmith": [sys.executable, "-m", "levelsmith"], "python": [sys.executable]}
    for language, code in re.findall(r"```(sh|python)\n(.*?)```", page.read_text("utf-8"), re.S):
        lines = [shlex.split(line, comments=True) for line in code.splitlines() if language == "sh"]
        for words in lines or [["python", "-c", code]]:
            if words and words[0] in programs:
                command = programs[words[0]] + words[1:]
                done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
                assert done.returncode == 0, f"{shlex.join(words)}\n{done.stderr}"


def test_the_settings_page_is_made_from_todays_models():
    assert settings_page.PAGE.read_text("utf-8") == settings_page.page()


def test_the_readme_links_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
