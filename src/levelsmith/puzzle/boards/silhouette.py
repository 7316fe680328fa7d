"""The cells that the generator fills, and what their shape allows."""

import functools
import re
from collections.abc import Iterable, Iterator

LARGEST_GRID = 256

# A place is the x and y of a cell.
Place = tuple[int, int]

_SIZE = re.compile(r"([0-9]{1,9})x([0-9]{1,9})")
_ROWS = re.compile(r"[./]*#[#./]*")


def picture_rows(width: int, height: int, blocked: Iterable[Place]) -> list[str]:
    """The rows of a board as text, with # for a cell and a dot for a blocked one."""
    gaps = set(blocked)
    return ["".join("." if (x, y) in gaps else "#" for x in range(width)) for y in range(height)]


class Silhouette:
    """The shape of a board: a rectangle, less its blocked cells.

    As text it is either a size, such as "5x8", or rows with # for a cell, such as ".#./###".
    """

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
        """The one spelling of this board that settings and level files use."""
        if not self.blocked:
            return f"{self.width}x{self.height}"
        return "/".join(picture_rows(self.width, self.height, self.blocked))

    @property
    def name(self) -> str:
        """What a message calls this board, such as "a 6x6 grid"."""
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
        """The open cells that share an edge with a cell."""
        x, y = cell
        return filter(self.cells.__contains__, ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)))

    @functools.cached_property
    def islands(self) -> list[list[Place]]:
        """The cells of each island, which is a part of the board that touches no other.

        A full rectangle lists none, which saves flooding it. `island_count` is right for any board.
        """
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
        """How many cells could be cut. A cut needs open cells on two opposite sides."""
        if not self.blocked:
            corners = min(self.width, 2) * min(self.height, 2)
            return self.area - corners
        cells = self.cells.keys()
        return sum(
            cells >= {(x - 1, y), (x + 1, y)} or cells >= {(x, y - 1), (x, y + 1)} for x, y in cells
        )

    @functools.cached_property
    def partners(self) -> dict[Place, Place]:
        """Dominoes that all fit on the board at once, as a map from each half to the other.

        There is at least one domino for every three cells, or else as many as the board can hold.
        Every island of two cells or more holds one.
        """
        partners: dict[Place, Place] = {}
        for cell in self.cells:
            for near in self.beside(cell):
                if cell not in partners and near not in partners:
                    partners[cell], partners[near] = near, cell
        hopeless: set[Place] = set()
        for cell in self.cells:
            needs_more = len(partners) // 2 < self.area // 3
            # On a chessboard each domino has one black cell, so only those need to seek a partner.
            is_black = sum(cell) % 2 == 1
            if needs_more and is_black and cell not in partners:
                self._make_room(cell, partners, hopeless)
        return partners

    def _make_room(self, start: Place, partners: dict[Place, Place], hopeless: set[Place]) -> None:
        """Give a cell a partner by sliding a chain of dominoes, if some chain ends on a free cell.

        This is the search for an augmenting path of a bipartite matching. The cells that a failed
        search reached are added to `hopeless`, since no later search can succeed through them.
        """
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
