"""Rooms: their architecture, furniture, lights, creatures and loot."""

from levelsmith.dungeon.rooms.building import build_rooms

__all__ = ["build_rooms"]
