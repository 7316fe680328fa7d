"""Reading level files. Their writers are in `levelsmith.export.puzzles`."""
