"""The cells that the generator fills, and what their shape allows."""

import functools
import re
from collections.abc import Iterable, Iterator

LARGEST_GRID = 256

Place = tuple[int, int]

_SIZE = re.compile(r"([0-9]{1,9})x([0-9]{1,9})")
_ROWS = re.compile(r"[./]*#[#./]*")


class Silhouette:
    """A board. As text it is a size, "5x8", or rows with # for a cell, ".#./###"."""

    def __init__(self, width: int, height: int, blocked: Iterable[Place] = ()) -> None:
        if not (1 <= width <= LARGEST_GRID and 1 <= height <= LARGEST_GRID):
            raise ValueError(f"each side must be from 1 to {LARGEST_GRID} cells")
        self.width, self.height = width, height
        self.blocked = tuple(sorted(set(blocked), key=lambda place: place[::-1]))
        self.area = width * height - len(self.blocked)
        for x, y in self.blocked:
            if x not in range(width) or y not in range(height):
                raise ValueError(f"its blocked cell ({x}, {y}) is off the board")
        if not self.area:
            raise ValueError("every cell of it is blocked")

    @staticmethod
    def is_picture(text: str) -> bool:
        """Whether the text has the form of a board's rows."""
        return bool(_ROWS.fullmatch(text))

    @staticmethod
    @functools.lru_cache(maxsize=32)
    def of(text: str) -> "Silhouette":
        """The board that a text spells. Raises `ValueError` if it spells none."""
        if size := _SIZE.fullmatch(text):
            return Silhouette(int(size[1]), int(size[2]))
        rows = text.split("/")
        if not _ROWS.fullmatch(text) or len(set(map(len, rows))) > 1:
            raise ValueError("it must be a size such as 5x8, or equal rows such as .#./###")
        marks = ((x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row))
        return Silhouette(len(rows[0]), len(rows), ((x, y) for x, y, mark in marks if mark == "."))

    @property
    def text(self) -> str:
        if not self.blocked:
            return f"{self.width}x{self.height}"
        return "/".join(
            "".join(".#"[(x, y) in self.cells] for x in range(self.width))
            for y in range(self.height)
        )

    @property
    def name(self) -> str:
        """The board in a sentence."""
        size = f"{self.width}x{self.height}"
        if self.blocked:
            return f"this {size} shape"
        return f"a {size} {'grid' if self.width == self.height else 'board'}"

    @functools.cached_property
    def cells(self) -> dict[Place, int]:
        """Each cell's number, row by row."""
        blocked = set(self.blocked)
        places = ((x, y) for y in range(self.height) for x in range(self.width))
        return {place: n for n, place in enumerate(p for p in places if p not in blocked)}

    def beside(self, cell: Place) -> Iterator[Place]:
        x, y = cell
        return filter(self.cells.__contains__, ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)))

    @functools.cached_property
    def islands(self) -> list[list[Place]]:
        """The cells of each separate part. A full rectangle lists none, to spare the flood."""
        found: list[list[Place]] = []
        seen: set[Place] = set()
        for start in self.cells if self.blocked else ():
            if start not in seen:
                seen.add(start)
                found.append([start])
                for cell in found[-1]:
                    fresh = [near for near in self.beside(cell) if near not in seen]
                    seen.update(fresh)
                    found[-1] += fresh
        return found

    @property
    def island_count(self) -> int:
        return len(self.islands) or 1

    @functools.cached_property
    def cuttable(self) -> int:
        """The cells that have one cell behind them and another ahead."""
        if not self.blocked:
            return self.area - min(self.width, 2) * min(self.height, 2)
        cells = self.cells.keys()
        return sum(
            cells >= {(x - 1, y), (x + 1, y)} or cells >= {(x, y - 1), (x, y + 1)} for x, y in cells
        )

    @functools.cached_property
    def partners(self) -> dict[Place, Place]:
        """Dominoes that fit together: one for every three cells, or else as many as can be.

        Each cell of a domino leads to the other. Every island of two cells or more holds one.
        """
        partners: dict[Place, Place] = {}
        for cell in self.cells:
            for near in self.beside(cell):
                if cell not in partners and near not in partners:
                    partners[cell], partners[near] = near, cell
        hopeless: set[Place] = set()
        for cell in self.cells:
            if len(partners) // 2 < self.area // 3 and cell not in partners and sum(cell) % 2:
                self._make_room(cell, partners, hopeless)
        return partners

    def _make_room(self, start: Place, partners: dict[Place, Place], hopeless: set[Place]) -> None:
        """Give a cell a partner by sliding a chain of dominoes, if one ends on a free cell."""
        wanted_by: dict[Place, Place] = {}
        seekers = [start]
        for seeker in seekers:
            for near in self.beside(seeker):
                if near in wanted_by or near in hopeless:
                    continue
                wanted_by[near] = seeker
                if near in partners:
                    seekers.append(partners[near])
                    continue
                freed: Place | None = near
                while freed:
                    taken, taker = freed, wanted_by[freed]
                    freed = partners.get(taker)
                    partners[taken], partners[taker] = taker, taken
                return
        hopeless.update(wanted_by)
