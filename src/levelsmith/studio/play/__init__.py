"""The connection through which a level is played."""
