"""The routes that serve worlds: their chunks, files and proofs."""
