"""The parts of a region's `.png` sheet: views, level maps, symbols and lettering."""
