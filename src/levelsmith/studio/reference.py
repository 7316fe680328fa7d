"""What the API's reference says beyond the routes' own types: refusals and examples."""

from typing import Any

from fastapi.openapi.models import Example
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


def example(value: str | int) -> dict[str, Example]:
    """A parameter's `openapi_examples`. The page fills in these, and not a schema's `examples`."""
    return {str(value): Example(value=value)}


def file_body(description: str, example_text: str) -> dict[str, Any]:
    """A route's `openapi_extra` for a body that is a file. The example is such a file, in text."""
    content = {
        "text/plain": {"schema": {"type": "string"}, "example": example_text},
        BYTES: {"schema": {"type": "string", "format": "binary"}},
    }
    return {"requestBody": {"required": True, "description": description, "content": content}}
