"""Pictures of a level that lies indoors, such as a dungeon."""
