"""Rooms: their architecture, furniture, lights, creatures and loot."""
