"""What the command line knows of a generator before it imports it, so that help is quick."""

import importlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from levelsmith.cli.worlds.shorthands import Command, Shorthand

if TYPE_CHECKING:
    from levelsmith.quest.generators import Generator


class Listing(NamedTuple):
    module: str
    """The module whose `GENERATOR` describes it. Its last name is the name of the command."""
    summary: str
    measures_help: str = ""
    """Shown in the help of `search`, with its lines as they are."""
    shorthands: Sequence[Shorthand] = ()
    """Options that each of its commands takes beside `--set`."""
    commands: Sequence[Command] = ()
    """Its own commands, beside those that every generator has."""

    @property
    def name(self) -> str:
        return self.module.rpartition(".")[2]

    def load(self) -> "Generator":
        generator: Generator = importlib.import_module(self.module).GENERATOR
        return generator
