"""A theme as one labelled sheet. Its rooms come ready built, since exports know no generator."""

from levelsmith.export.themes.rooms import ShownRoom
from levelsmith.export.themes.sheet import SECTIONS, holdings_of, kind_sheet, theme_sheet

__all__ = ["SECTIONS", "ShownRoom", "holdings_of", "kind_sheet", "theme_sheet"]
