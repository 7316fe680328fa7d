"""The manual's Python examples and commands run. `make test-manual` runs this."""

import shutil

import pytest

from tests.manual.examples import run_examples
from tests.test_docs import PAGES, ROOT


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path):
    # A tutorial's reader has no checkout.
    if page.parent.name != "tutorials":
        shutil.copytree(ROOT / "examples", tmp_path / "examples")
    run_examples(page, tmp_path)
