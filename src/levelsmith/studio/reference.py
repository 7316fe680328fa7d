"""What the API's reference says beyond the routes' own types: refusals, and files as bodies."""

from typing import Any

from pydantic import BaseModel, Field

from levelsmith.studio.replies import BYTES


class Refusal(BaseModel):
    """The body of every reply with a status of 4xx."""

    detail: str = Field(description="What is wrong, in words that are fit to show.")


REFUSALS: dict[int | str, dict[str, Any]] = {
    422: {"model": Refusal, "description": "A field is bad, or what it asks for cannot be made"},
    "4XX": {
        "model": Refusal,
        "description": "A header is foreign (403), the body is too large (413), "
        "or too much work is waiting (429)",
    },
}


def file_body(description: str, example: str) -> dict[str, Any]:
    """A route's `openapi_extra` for a body that is a file. The example is such a file, in text."""
    content = {
        "text/plain": {"schema": {"type": "string"}, "example": example},
        BYTES: {"schema": {"type": "string", "format": "binary"}},
    }
    return {"requestBody": {"required": True, "description": description, "content": content}}
