"""The writers of regions. They read voxels, markers and the quest, and know no generator."""
