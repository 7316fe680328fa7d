"""Measures Levelsmith beside its peers. `python -m benchmarks tombs` runs one part."""

import importlib
import sys

from rich.console import Console
from rich.table import Table

PARTS = (
    "tombs",
    "dungeons",
    "proof",
    "game",
    "meshing",
    "previews",
    "search",
    "puzzles",
    "campaigns",
    "refusals",
    "solver",
    "schematics",
    "readers",
    "exports",
    "http",
    "workers",
    "commands",
    "waits",
)


def main() -> None:
    for part in sys.argv[1:] or PARTS:
        table = Table(part, "Levelsmith", "Peer", "Peer's rate", "Ratio", "Target", box=None)
        for row in importlib.import_module(f"benchmarks.{part}").run():
            table.add_row(
                row.work,
                f"{_rate(row.ours)} {row.unit}",
                row.peer,
                _rate(row.theirs),
                _ratio(row.ratio),
                f"{_ratio(row.target)} {'met' if row.ratio >= row.target else 'MISSED'}",
            )
        Console(width=150).print(table, "")


def _rate(rate: float) -> str:
    return f"{rate:,.0f}" if rate > 100 else f"{rate:.3g}"


def _ratio(ratio: float) -> str:
    """`1/6` is six times as long, which 0.17 would not tell at a glance."""
    return f"1/{1 / ratio:.3g}" if ratio < 1 else f"{ratio:.3g}"


if __name__ == "__main__":
    main()
