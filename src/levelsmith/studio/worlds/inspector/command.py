"""The command line that makes the tomb which the inspector shows."""

import os
import shlex

from levelsmith.core.files import user_path
from levelsmith.studio.worlds.heightmaps import file_name
from levelsmith.studio.worlds.store import RequestedTomb


def command_for(tomb: RequestedTomb, *, unproved: bool = False) -> str | None:
    """For a POSIX shell, in any folder. There is none if a plugin is an object and not a file."""
    spec = tomb.spec
    words = ["levelsmith", "pyramid", "generate", "--seed", spec.seed]
    for override in spec.set:
        words += ["--set", override]
    if spec.heightmap:
        words += ["--set", f"terrain.heightmap={file_name(spec.heightmap)}"]
    for plugin in tomb.worlds.plugins:
        if not isinstance(plugin, str | os.PathLike):
            return None
        words += ["--plugin", str(user_path(plugin).absolute())]
    if unproved:
        words.append("--unproved")
    generate = shlex.join([*words, "-o", "tomb.glb"])
    return f"{_fetch(tomb, spec.heightmap)} && {generate}" if spec.heightmap else generate


def _fetch(tomb: RequestedTomb, digest: str) -> str:
    """An upload is only in the studio's memory, until the command's first run saves it."""
    name, url = file_name(digest), tomb.request.url_for("download_heightmap", digest=digest)
    curl = shlex.join(["curl", "-fsS", "--noproxy", "*", "-o", name, str(url)])
    return f"test -f {name} || {curl}"
