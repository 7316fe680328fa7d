"""Files in and out: a tomb in each format, and uploaded heightmaps."""

import contextlib
import io
import tempfile
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request, Response
from PIL import Image

from levelsmith.core.errors import InputError, quoted
from levelsmith.export import FORMATS, Format, write_voxels
from levelsmith.export.voxel_options import VoxelOptions
from levelsmith.pyramid import PyramidWorld
from levelsmith.studio.heightmaps import file_name
from levelsmith.studio.replies import BYTES, Download, attachment, binary
from levelsmith.studio.tomb_spec import only, tomb_name
from levelsmith.studio.worlds import AppWorlds, Tomb

router = APIRouter()

_FORMATS = {each.name: each for each in FORMATS if each.subject == "voxels"}
_MEDIA_TYPES = {"glb": "model/gltf-binary", "png": "image/png"}
_IMAGE_BODY = {"requestBody": {"required": True, **binary()["responses"][200]}}


def _option(name: str) -> Any:
    return Query(description=VoxelOptions.model_fields[name].description)


@router.get(
    "/pyramid/export/{format}",
    summary="The whole tomb as a file",
    dependencies=only("desert", "scale", "baked_light"),
    **binary(),
)
async def export(
    request: Request,
    format: Annotated[str, Path(json_schema_extra={"enum": [*_FORMATS]})],
    world: Tomb,
    worlds: AppWorlds,
    desert: Annotated[bool, _option("desert")] = True,
    scale: Annotated[float, _option("scale")] = 1,
    baked_light: Annotated[bool, _option("baked_light")] = False,
) -> Response:
    """The bytes that `levelsmith pyramid generate` writes. `scale` and `baked_light` are glb's."""
    chosen = _FORMATS.get(format.lower().removeprefix("."))
    if chosen is None:
        raise InputError(f"there is no format {quoted(format)}; choose from {', '.join(_FORMATS)}")
    options = {"desert": desert, "scale": scale, "baked_light": baked_light}
    return await worlds.whole(request, world, lambda: _download(world, chosen, options))


def _download(world: PyramidWorld, chosen: Format, options: dict[str, Any]) -> Response:
    with contextlib.ExitStack() as on_failure:
        # The system removes such a file when it is closed, even by the death of the process.
        file: Any = on_failure.enter_context(tempfile.TemporaryFile())
        write_voxels(world, chosen, file, options)
        name = tomb_name(world.seed, chosen.extension)
        download = Download(file, name, _MEDIA_TYPES.get(chosen.name, BYTES))
        on_failure.pop_all()
    return download


@router.post("/heightmaps", summary="Upload a heightmap", openapi_extra=_IMAGE_BODY)
async def upload_heightmap(request: Request, worlds: AppWorlds) -> dict[str, Any]:
    """The body is a grey image file. Give the reply's `digest` as any tomb's `heightmap`."""
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise InputError("body: send the image itself, not a form; with curl, --data-binary @FILE")
    data = await request.body()
    image = await worlds.long_jobs.run(request, lambda: worlds.upload(data))
    height, width = image.shades.shape
    return {"digest": image.sha256, "width": width, "height": height}


@router.get("/heightmaps/{digest}", summary="An uploaded heightmap", **binary("image/png"))
async def download_heightmap(request: Request, digest: str, worlds: AppWorlds) -> Response:
    """As a 16-bit PNG of the same digest, under the name that downloaded settings give it."""
    image, file = worlds.heightmaps.get(digest.lower()), io.BytesIO()
    picture = Image.fromarray(image.shades)
    await worlds.long_jobs.run(request, lambda: picture.save(file, "PNG", compress_level=1))
    name = file_name(image.sha256)
    return Response(file.getvalue(), media_type="image/png", headers=attachment(name))
