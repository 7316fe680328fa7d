"""The HTTP API of the pyramid: its plan, its proof and its settings, and the routes beside them."""

import dataclasses

from fastapi import APIRouter, Response

from levelsmith import pyramid
from levelsmith.core.settings.files import commented_toml
from levelsmith.export.voxpack_chunks import model_id
from levelsmith.studio.replies import attachment, binary, json_reply
from levelsmith.studio.worlds import chunks as pyramid_api_chunks
from levelsmith.studio.worlds import files as pyramid_api_files
from levelsmith.studio.worlds.limits import LARGEST_TOMB
from levelsmith.studio.worlds.spec import TombSpec, only, tomb_name
from levelsmith.studio.worlds.store import Tomb
from levelsmith.voxel.microvoxels.torch import torch_model

router = APIRouter(tags=["pyramid"])

_TOML = "application/toml"


@router.get("/pyramid/plan", summary="Where everything is", dependencies=only())
async def plan(tomb: Tomb) -> Response:
    """The plan, the places, and the materials and items that chunks use. It paints no voxel.

    `lo` and `hi` are the box that an export holds; `exportable` says if it is within the limit.
    """
    return await tomb.run(lambda world: _plan(tomb.spec, world))


def _plan(spec: TombSpec, world: pyramid.PyramidWorld) -> Response:
    return json_reply(
        {
            **world.about,
            "warnings": spec.warnings,
            "lo": world.whole_box.lo,
            "hi": world.whole_box.hi,
            "exportable": world.whole_box.volume <= LARGEST_TOMB,
            "places": [place.as_json() for place in world.places],
            "materials": [dataclasses.asdict(each) for each in world.palette.materials],
            "items": [dataclasses.asdict(each) for each in world.palette.items],
            "torch_model": model_id(torch_model()),
        }
    )


@router.get("/pyramid/check", summary="Prove that the tomb can be played", dependencies=only())
async def check(tomb: Tomb) -> Response:
    """The verdict, as `levelsmith pyramid check --json` prints it."""
    return await tomb.run_whole(lambda world: json_reply(pyramid.check(world).as_json()))


@router.get(
    "/pyramid/settings.toml",
    summary="The settings, for --settings",
    dependencies=only(),
    **binary(_TOML),
)
async def settings_file(tomb: Tomb) -> Response:
    """Every setting with its meaning. An upload is named as the file that it downloads as."""
    return await tomb.run(_settings_file)


def _settings_file(world: pyramid.PyramidWorld) -> Response:
    text = f"# For the seed {world.seed}\n\n{commented_toml(world.settings)}"
    return Response(text, media_type=_TOML, headers=attachment(tomb_name(world.seed, ".toml")))


router.include_router(pyramid_api_chunks.router)
router.include_router(pyramid_api_files.router)
