"""All that the studio knows of the pyramid alone: its phases, its limits and its maze maps."""
