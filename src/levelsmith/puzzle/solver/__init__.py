"""The solver: exact cover of a board's quarters, on bitsets of placements."""
