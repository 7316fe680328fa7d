"""Settings that say which version of a generator saved them."""

import logging
from typing import Any, TypeVar

from pydantic import Field

from levelsmith.core.settings import SettingsModel

Versioned = TypeVar("Versioned", bound=SettingsModel)


def version_field(version: int) -> Any:
    """The field `generator` of such settings."""
    return Field(version, description="The generator version that these settings were saved by.")


def as_of_version(settings: Versioned, version: int, noun: str) -> Versioned:
    """The settings under this version. If another saved them, the user is told."""
    saved_by = vars(settings)["generator"]
    if saved_by == version:
        return settings
    logging.getLogger("levelsmith").warning(
        "These settings were saved by generator version %d and this is version %d, "
        "so a seed may give a different %s than it did.",
        saved_by,
        version,
        noun,
    )
    return settings.model_copy(update={"generator": version})
