"""How features paint: shapes are recorded as rows of numbers, and one kernel applies them."""
