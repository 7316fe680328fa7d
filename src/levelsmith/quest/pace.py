"""How fast the player moves, in cells a second. The game and the model of play time share these."""

WALK, SPRINT = 4.6, 7.5
CLIMBING_UP, SLIDING_DOWN = 3.6, 2.4
SWIMMING_UP, SINKING = 3.6, 1.4
# In a fluid or on a ladder, a body moves sideways at this share of its speed.
DRAG = 0.6
# A fall gains this much speed in each second.
GRAVITY = 28.0
