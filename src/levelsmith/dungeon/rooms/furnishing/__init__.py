"""Furnishing: the places of a room's props, lights, pickups and creatures."""
