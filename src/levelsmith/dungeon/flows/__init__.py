"""Flows: the designer's graph of rooms, keys and locks, whether typed or drawn."""
