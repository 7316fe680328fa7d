"""Block puzzles."""
