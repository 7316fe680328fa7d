"""The writers of block puzzles."""
