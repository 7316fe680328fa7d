"""Shorthands: a generator's own options, such as `--rooms 24`, that each stand for a `--set`."""

import functools
import inspect
import json
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

import typer

from levelsmith.core.errors import InputError

Command = Callable[..., None]


class Shorthand(NamedTuple):
    setting: str
    """The full name of a setting. Its last part names the option."""
    kind: type[int] | type[float] | type[str]
    help: str
    metavar: str = "N"
    not_for: Sequence[Command] = ()
    """The commands that have no use for it, or an option of their own by that name."""

    @property
    def name(self) -> str:
        return self.setting.rpartition(".")[2]

    @property
    def option(self) -> str:
        return "--" + self.name.replace("_", "-")

    def as_parameter(self) -> inspect.Parameter:
        option = typer.Option(self.option, metavar=self.metavar, help=self.help)
        return inspect.Parameter(
            self.name,
            inspect.Parameter.POSITIONAL_OR_KEYWORD,
            default=None,
            annotation=Annotated[self.kind | None, option],
        )

    def as_override(self, value: object) -> str:
        # Text is quoted, so that a file named 7 is not read as a number.
        return f"{self.setting}={json.dumps(value, ensure_ascii=False)}"


def with_shorthands(command: Command, shorthands: Sequence[Shorthand]) -> Command:
    """The command with an option for each shorthand. Their values reach it among its `overrides`.

    A command that has no such parameter takes no settings, and is left as it is.
    """
    signature = inspect.signature(command)
    if "overrides" not in signature.parameters:
        return command
    shorthands = [each for each in shorthands if command not in each.not_for]

    @functools.wraps(command)
    def extended(overrides: list[str] | None, **arguments: Any) -> None:
        overrides = list(overrides or ())
        already_set = {override.partition("=")[0].strip() for override in overrides}
        for shorthand in shorthands:
            if (value := arguments.pop(shorthand.name)) is None:
                continue
            if shorthand.setting in already_set:
                raise InputError(f"give {shorthand.option} or --set {shorthand.setting}, not both")
            overrides.append(shorthand.as_override(value))
        command(overrides=overrides, **arguments)

    # Typer makes the options from the signature, and its help lists them in the same order.
    parameters = list(signature.parameters.values())
    before_set = list(signature.parameters).index("overrides")
    parameters[before_set:before_set] = [each.as_parameter() for each in shorthands]
    extended.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    extended.__annotations__ = {each.name: each.annotation for each in parameters}
    return extended
