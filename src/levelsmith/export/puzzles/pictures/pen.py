"""Drawing boards, pieces and text on a PDF page, in points with y down."""

import contextlib
from collections.abc import Iterator

from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from levelsmith.export.puzzles.pictures.outlines import Loop, Point, outline
from levelsmith.export.puzzles.pictures.pages import PAGE_HEIGHT, Figure
from levelsmith.export.puzzles.pictures.patterns import PATTERNS, STROKE
from levelsmith.puzzle.colors import rgb_of
from levelsmith.puzzle.level import SIDE_STEPS, WHOLE, Cell, Level, Piece

PLAIN, BOLD = "Helvetica", "Helvetica-Bold"
MUTED = 0.35

# Pale fills spare ink, and leave black edges and grey patterns clear on any printer.
_TINT, _PATTERN_GREY, _GRID_GREY = 0.3, 0.5, 0.6
_SMALLEST_PATTERNED_CELL = 12
_LARGEST_BADGE = 9.0


class Pen:
    """Draws on a canvas's current page."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        for shade in range(len(PATTERNS)):
            self._define_pattern(shade)

    def text(
        self,
        words: str,
        at: Point,
        size: float,
        font: str = PLAIN,
        grey: float = 0,
        align: float = 0,
    ) -> None:
        """A line of text. `align` is the share of it that lies left of `at`."""
        canvas = self._canvas
        canvas.setFont(font, size)
        canvas.setFillGray(grey)
        left = at[0] - align * canvas.stringWidth(words, font, size)
        canvas.drawString(left, PAGE_HEIGHT - at[1], words)

    def dashes(self, left: float, right: float, y: float) -> None:
        """A line to cut along."""
        with self._in_cells((0, 0), 1, 0.6) as canvas:
            canvas.setDash(5, 4)
            canvas.setStrokeGray(MUTED)
            canvas.line(left, y, right, y)

    def board(self, level: Level, corner: Point, cell: float) -> None:
        """The open cells as a grid, within a heavy edge."""
        blocked = set(level.blocked)
        places = [(x, y) for y in range(level.height) for x in range(level.width)]
        edge = self._path(outline(Piece(tuple(Cell(*at) for at in places if at not in blocked))))
        with self._in_cells(corner, cell, 0.5) as canvas:
            canvas.clipPath(edge, stroke=0)
            canvas.setFillGray(0.96)
            canvas.rect(0, 0, level.width, level.height, stroke=0, fill=1)
            canvas.setStrokeGray(_GRID_GREY)
            canvas.grid(list(range(level.width + 1)), list(range(level.height + 1)))
        with self._in_cells(corner, cell, 2) as canvas:
            canvas.drawPath(edge)

    def piece(self, figure: Figure, cell: float, color: str, shade: int) -> None:
        """A piece with its tint, pattern, edge and number."""
        edge = self._path(figure.loops)
        with self._in_cells(figure.origin, cell, min(1.4, cell / 11)) as canvas:
            red, green, blue = (1 - _TINT * (1 - each / 255) for each in rgb_of(color))
            canvas.setFillColorRGB(red, green, blue)
            canvas.drawPath(edge, stroke=0, fill=1)
            if any(PATTERNS[shade]) and cell >= _SMALLEST_PATTERNED_CELL:
                canvas.saveState()
                canvas.clipPath(edge, stroke=0)
                last_x = last_y = 0
                for x, y in dict.fromkeys(each[:2] for each in figure.piece.cells):
                    canvas.translate(x - last_x, y - last_y)
                    canvas.doForm(f"cell{shade}")
                    last_x, last_y = x, y
                canvas.restoreState()
            canvas.drawPath(edge)
        self._badge(figure, cell)

    def _badge(self, figure: Figure, cell: float) -> None:
        """The number, underlined to show which way is up, in the piece's roomiest cell."""
        x, y, quarters = max(figure.piece.cells, key=lambda each: each.quarters.bit_count())
        middle_x, middle_y, radius = x + 0.5, y + 0.5, 0.36 * cell
        if quarters != WHOLE:
            # The badge goes in the middle one of three quarters, whose opposite is missing.
            sides = [side for side in range(4) if quarters >> side & 1]
            dx, dy = SIDE_STEPS[min(sides, key=lambda side: quarters >> (side ^ 2) & 1)]
            middle_x, middle_y, radius = middle_x + dx * 0.29, middle_y + dy * 0.29, 0.19 * cell
        radius, digits = min(radius, _LARGEST_BADGE), str(figure.number)
        left, top = figure.origin[0] + middle_x * cell, figure.origin[1] + middle_y * cell
        canvas, size = self._canvas, radius * min(1.25, 2.3 / len(digits))
        canvas.setFillGray(1)
        canvas.setLineWidth(radius / 20)
        canvas.circle(left, PAGE_HEIGHT - top, radius, fill=1)
        self.text(digits, (left, top + 0.27 * size), size, BOLD, align=0.5)
        rule = PAGE_HEIGHT - top - 0.48 * size
        canvas.rect(left - 0.3 * size, rule, 0.6 * size, 0.08 * size, stroke=0, fill=1)

    @contextlib.contextmanager
    def _in_cells(self, origin: Point, cell: float, stroke: float) -> Iterator[Canvas]:
        """Draw in cell units from `origin`, with lines that are `stroke` points wide."""
        canvas = self._canvas
        canvas.saveState()
        canvas.transform(cell, 0, 0, -cell, origin[0], PAGE_HEIGHT - origin[1])
        canvas.setLineWidth(stroke / cell)
        canvas.setLineJoin(1)
        yield canvas
        canvas.restoreState()

    def _path(self, loops: list[Loop]) -> PDFPathObject:
        path = self._canvas.beginPath()
        for first, *rest in loops:
            path.moveTo(*first)
            for point in rest:
                path.lineTo(*point)
            path.close()
        return path

    def _define_pattern(self, shade: int) -> None:
        """One tile, and a cell of four tiles, which every piece of that shade reuses."""
        canvas, pattern = self._canvas, PATTERNS[shade]
        canvas.beginForm(f"tile{shade}", 0, 0, 1, 1)
        canvas.setStrokeGray(_PATTERN_GREY)
        canvas.setFillGray(_PATTERN_GREY)
        canvas.setLineWidth(STROKE / 2.5)
        for line in pattern.lines:
            canvas.line(*line)
        for x, y, radius in pattern.discs:
            canvas.circle(x, y, radius * 0.7, stroke=0, fill=1)
        for ring in pattern.rings:
            canvas.circle(*ring)
        canvas.endForm()
        canvas.beginForm(f"cell{shade}", 0, 0, 1, 1)
        canvas.scale(0.5, 0.5)
        for step in ((0, 0), (1, 0), (0, 1), (-1, 0)):
            canvas.translate(*step)
            canvas.doForm(f"tile{shade}")
        canvas.endForm()
