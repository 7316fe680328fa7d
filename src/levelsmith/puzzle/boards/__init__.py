"""The shape of a board, and reading one from a size, a text picture or an image."""
