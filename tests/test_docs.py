"""The manual's links lead somewhere, and its settings are today's."""

import re
from pathlib import Path

import pytest

from tests import settings_page

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_settings_page_is_made_from_todays_models():
    assert settings_page.PAGE.read_text("utf-8") == settings_page.page()


def test_the_readme_links_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [
        page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme
    ] == []
