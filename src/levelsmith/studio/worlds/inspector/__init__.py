"""The routes behind the inspector."""
