"""Pictures of a flow: its rooms, links, keys and locks. Each takes a flow as its JSON holds it."""
