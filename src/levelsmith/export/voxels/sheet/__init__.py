"""Pictures of levels: the `.png` sheet, and the picture of a proof."""
