"""The routes that take a heightmap and give it back. An upload belongs to no one generator."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response

from levelsmith.core.errors import InputError
from levelsmith.studio.reference import example, file_body
from levelsmith.studio.replies import attachment, binary
from levelsmith.studio.worlds.heightmaps import heightmap_name
from levelsmith.studio.worlds.workshop import Workshop
from levelsmith.voxel.terrain.heightmap import decode_heightmap

router = APIRouter(prefix="/heightmaps", tags=["heightmaps"])

_EXAMPLE_IMAGE = "P2 2 2 255\n0 20\n20 40\n"
_EXAMPLE_DIGEST = decode_heightmap(_EXAMPLE_IMAGE.encode(), "example.pgm").sha256
_IMAGE_BODY = file_body("A grey image or a RAW file. The example is a PGM.", _EXAMPLE_IMAGE)
_Name = Annotated[
    str,
    Query(max_length=255, description="The file's name, by whose ending a RAW file is known."),
]
_Digest = Annotated[
    str, Path(description="What the upload answered.", openapi_examples=example(_EXAMPLE_DIGEST))
]


@router.post("", summary="Upload a heightmap", openapi_extra=_IMAGE_BODY)
async def upload_heightmap(request: Request, name: _Name = "") -> dict[str, Any]:
    """Give the reply's `digest` as a level's `heightmap`."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise InputError("body: send the image itself, not a form; with curl, --data-binary @FILE")
    workshop: Workshop = request.app.state.workshop
    data = await request.body()
    image = await workshop.long_jobs.run(request, lambda: workshop.upload(data, name))
    height, width = image.shades.shape
    return {"digest": image.sha256, "width": width, "height": height}


@router.get("/{digest}", summary="An uploaded heightmap", **binary("image/png"))
async def download_heightmap(request: Request, digest: _Digest) -> Response:
    """As a 16-bit PNG of the same digest, under the name that downloaded settings give it."""
    workshop: Workshop = request.app.state.workshop
    image = workshop.heightmaps.get(digest.lower())
    data = await workshop.long_jobs.run(request, image.png)
    return Response(data, media_type="image/png", headers=attachment(heightmap_name(image.sha256)))
