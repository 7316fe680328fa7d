"""The manual's links lead somewhere, its pages and images are reached, its settings are today's."""

import re
from pathlib import Path

import pytest

from tests import settings_page

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
INDEX = DOCS / "README.md"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
LINKING_PAGES = [*PAGES, ROOT / "CHANGELOG.md", *sorted(ROOT.glob("integrations/**/*.md"))]


def name_of(path):
    return path.relative_to(ROOT).as_posix()


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def links_of(page):
    """Each link within the repository, as its file and its anchor."""
    targets = re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', prose_of(page))
    parts = [target.partition("#") for target in targets]
    return [((page.parent / file).resolve() if file else page, anchor) for file, _, anchor in parts]


def anchors_of(page):
    """The headings, spelled as GitHub spells them in a link."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    return [
        (file.name, anchor)
        for file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]


@pytest.mark.parametrize("page", LINKING_PAGES, ids=name_of)
def test_links_lead_to_files_and_headings(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A tomb's `.glb`\n```sh\n# note\n```\n[a](#a-tombs-glb) [b](#note) [c](c.md)")
    assert broken_links(page) == [("page.md", "note"), ("c.md", "")]


def test_the_index_links_every_page():
    linked = {INDEX, *(file for file, _ in links_of(INDEX))}
    assert [name_of(page) for page in PAGES if page not in linked] == []


def test_every_image_is_shown():
    shown = {file for page in LINKING_PAGES for file, _ in links_of(page)}
    images = [path for path in (DOCS / "images").rglob("*") if path.is_file()]
    assert sorted(name_of(image) for image in images if image not in shown) == []


def test_the_settings_page_is_made_from_todays_models():
    assert settings_page.PAGE.read_text("utf-8") == settings_page.page()
