"""Making levels from a seed.

`growth` and `cuts` are the four steps that make a candidate, and `steering` changes a candidate
until it has one solution. `stream` keeps the candidates whose pieces are new, and those are levels.
"""
