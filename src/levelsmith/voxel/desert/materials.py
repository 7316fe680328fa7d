"""What the desert dressing is made of."""

from levelsmith.voxel.materials import WATER, Material

MATERIALS = (
    WATER,
    Material("oasis_mud", "#cdbf8e", "grain", resistance=1),
    Material("oasis_grass", "#6fa043", "grain", resistance=1),
    Material("dry_grass", "#b0b45f", "grain", resistance=1),
    Material("palm_trunk", "#86613c", "plain", resistance=3, host=True),
    Material("palm_frond", "#3f8a3c", "plain", kind="passable", resistance=1, host=True),
    Material("reeds", "#7fa548", "plain", kind="passable", resistance=1, host=True),
    Material("outcrop", "#b4764e", "layers", resistance=6),
    Material("outcrop_seam", "#d19c6c", "layers", resistance=5),
    Material("ruin_wall", "#dcc9a4", "blocks", resistance=4),
    Material("ruin_cracked", "#c4ac84", "cracks", resistance=2),
    Material("ruin_frieze", "#b9785a", "glyphs", resistance=4),
    Material("ruin_paving", "#bfae92", "tiles", resistance=4),
    Material("ruin_carving", "#e2d3b2", "plain", resistance=4, host=True),
)
