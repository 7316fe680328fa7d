"""The same seed gives the same dungeon, on every machine and in every process."""

from pathlib import Path

from tests.dungeon.catalog import catalog


def test_the_seeds_give_what_the_catalog_records():
    assert catalog() == Path(__file__).with_name("catalog.txt").read_text("utf-8")
