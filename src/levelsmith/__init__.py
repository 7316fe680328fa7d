"""Game levels from a seed, proved playable: see `levelsmith.puzzle` and `levelsmith.pyramid`."""

from levelsmith.core.errors import InputError, UnplayableError
from levelsmith.export import save

__version__ = "0.2.0"
__all__ = ["InputError", "UnplayableError", "__version__", "save"]
