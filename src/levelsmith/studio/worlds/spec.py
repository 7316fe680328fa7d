"""How a request names a tomb: a route takes `spec: Spec` from its query, or a `TombSpec` body."""

import re
from typing import Annotated, Any

from fastapi import Depends, Query, Request
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from levelsmith.core.errors import InputError, quoted
from levelsmith.core.seeds import seed_text
from levelsmith.pyramid import GENERATOR_VERSION
from levelsmith.studio.reference import example

_LONGEST_NAME = 48
_MOST_OVERRIDES = 400

_Override = Annotated[str, StringConstraints(max_length=200)]
_SEED = "Any integer or word."
_SET = "Settings, each as the command line's --set takes it: floors.complexity=0.8."
_GENERATOR = "The generator version that the link was made by. The plan warns of another."
_HEIGHTMAP = "The digest of an uploaded heightmap, to use in place of dunes."


class TombSpec(BaseModel):
    """All that decides a tomb."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    seed: str = Field(description=_SEED, examples=["7"])
    set: tuple[_Override, ...] = Field((), max_length=_MOST_OVERRIDES, description=_SET)
    generator: int = Field(GENERATOR_VERSION, description=_GENERATOR)
    heightmap: str | None = Field(None, description=_HEIGHTMAP)

    @field_validator("seed", mode="before")
    @classmethod
    def _one_spelling(cls, seed: str | int) -> str:
        return seed_text(seed)

    @field_validator("heightmap")
    @classmethod
    def _small_letters(cls, digest: str | None) -> str | None:
        return digest.lower() if digest else None

    @property
    def warnings(self) -> list[str]:
        if self.generator == GENERATOR_VERSION:
            return []
        return [
            f"This was asked of generator version {self.generator} and this is version "
            f"{GENERATOR_VERSION}, so the seed may give a different tomb than it did."
        ]


# A coroutine only to spare each request a trip to a thread.
async def _spec_in_query(
    seed: Annotated[str, Query(description=_SEED, openapi_examples=example("7"))],
    overrides: Annotated[
        tuple[_Override, ...], Query(alias="set", max_length=_MOST_OVERRIDES, description=_SET)
    ] = (),
    generator: Annotated[int, Query(description=_GENERATOR)] = GENERATOR_VERSION,
    heightmap: Annotated[str | None, Query(description=_HEIGHTMAP)] = None,
) -> TombSpec:
    return TombSpec(seed=seed_text(seed), set=overrides, generator=generator, heightmap=heightmap)


Spec = Annotated[TombSpec, Depends(_spec_in_query)]


def only(*options: str) -> list[Any]:
    """Refuse a query parameter beyond the tomb's and these, since a typo would change nothing."""
    known = [*TombSpec.model_fields, *options]

    async def refuse_others(request: Request) -> None:
        for name in request.query_params:
            if name not in known:
                raise InputError(
                    f"there is no parameter {quoted(name)}; choose from {', '.join(known)}. "
                    "A setting goes as set=floors.complexity=0.8"
                )

    return [Depends(refuse_others)]


def tomb_name(seed: str, extension: str) -> str:
    """A file name that any system allows, with the letters and digits of the seed."""
    return "tomb-" + re.sub(r"[^\w-]+", "_", seed)[:_LONGEST_NAME] + extension
