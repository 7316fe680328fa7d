"""Files in and out: a tomb in each format, and uploaded heightmaps."""

import contextlib
import tempfile
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response

from levelsmith.core.errors import InputError, UnplayableError, quoted
from levelsmith.export import FORMATS, Format, Proof, write_voxels
from levelsmith.export.voxels.options import VoxelOptions
from levelsmith.pyramid import PyramidWorld, require_playable
from levelsmith.quest import Survey
from levelsmith.studio.reference import example, file_body
from levelsmith.studio.replies import BYTES, Download, attachment, binary
from levelsmith.studio.worlds.heightmaps import file_name
from levelsmith.studio.worlds.spec import only, tomb_name
from levelsmith.studio.worlds.store import AppWorlds, Tomb
from levelsmith.voxel.terrain.heightmap import decode_heightmap

router = APIRouter()

_FORMATS = {each.name: each for each in FORMATS if each.subject == "voxels"}
_MEDIA_TYPES = {"glb": "model/gltf-binary", "png": "image/png"}
_EXAMPLE_IMAGE = "P2 2 2 255\n0 20\n20 40\n"
_EXAMPLE_DIGEST = decode_heightmap(_EXAMPLE_IMAGE.encode(), "example.pgm").sha256
_IMAGE_BODY = file_body("A grey image or a RAW file. The example is a PGM.", _EXAMPLE_IMAGE)
_Name = Annotated[
    str,
    Query(max_length=255, description="The file's name. It tells a RAW file that is very rough."),
]
_Digest = Annotated[
    str, Path(description="What the upload answered.", openapi_examples=example(_EXAMPLE_DIGEST))
]


def _option(name: str) -> Any:
    return Query(description=VoxelOptions.model_fields[name].description)


@router.get(
    "/pyramid/export/{format}",
    summary="The whole tomb as a file",
    dependencies=only("desert", "scale", "baked_light", "unproved"),
    **binary(),
)
async def export(
    format: Annotated[
        str, Path(json_schema_extra={"enum": [*_FORMATS]}, openapi_examples=example("npz"))
    ],
    tomb: Tomb,
    desert: Annotated[bool, _option("desert")] = True,
    scale: Annotated[float, _option("scale")] = 1,
    baked_light: Annotated[bool, _option("baked_light")] = False,
    unproved: Annotated[
        bool, Query(description="Send the tomb even if it fails its proof.")
    ] = False,
) -> Response:
    """The bytes that `levelsmith pyramid generate` writes. `scale` and `baked_light` are glb's.

    A tomb that cannot be played is refused, with its failures.
    """
    chosen = _FORMATS.get(format.lower().removeprefix("."))
    if chosen is None:
        raise InputError(f"there is no format {quoted(format)}; choose from {', '.join(_FORMATS)}")
    options = {"desert": desert, "scale": scale, "baked_light": baked_light}
    prove = None if unproved else _prove
    return await tomb.run_whole(lambda world: _download(world, chosen, options, prove))


def _prove(survey: Survey) -> None:
    try:
        require_playable(survey)
    except UnplayableError as error:
        raise UnplayableError(f"{error}\nGive unproved=true to download it all the same.") from None


def _download(
    world: PyramidWorld, chosen: Format, options: dict[str, Any], prove: Proof | None
) -> Response:
    with contextlib.ExitStack() as on_failure:
        # The system removes such a file when it is closed, even by the death of the process.
        file: Any = on_failure.enter_context(tempfile.TemporaryFile())
        write_voxels(world, chosen, file, options, prove)
        name = tomb_name(world.seed, chosen.extension)
        download = Download(file, name, _MEDIA_TYPES.get(chosen.name, BYTES))
        on_failure.pop_all()
    return download


@router.post("/heightmaps", summary="Upload a heightmap", openapi_extra=_IMAGE_BODY)
async def upload_heightmap(request: Request, worlds: AppWorlds, name: _Name = "") -> dict[str, Any]:
    """Give the reply's `digest` as any tomb's `heightmap`."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise InputError("body: send the image itself, not a form; with curl, --data-binary @FILE")
    data = await request.body()
    image = await worlds.long_jobs.run(request, lambda: worlds.upload(data, name))
    height, width = image.shades.shape
    return {"digest": image.sha256, "width": width, "height": height}


@router.get("/heightmaps/{digest}", summary="An uploaded heightmap", **binary("image/png"))
async def download_heightmap(request: Request, digest: _Digest, worlds: AppWorlds) -> Response:
    """As a 16-bit PNG of the same digest, under the name that downloaded settings give it."""
    image = worlds.heightmaps.get(digest.lower())
    data = await worlds.long_jobs.run(request, image.png)
    return Response(data, media_type="image/png", headers=attachment(file_name(image.sha256)))
