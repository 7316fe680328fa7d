"""Holds today's code to release 0.1.0: `python -m tests.released.sweep [FIRST_SEED [COUNT]]`.

The release is taken from the repository's history and writes fresh files. They must open whole,
the same seeds must give the same levels today, and the examples of its manual must run.
"""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from levelsmith import voxel
from tests.export.voxels.test_voxpack import Pack
from tests.manual.examples import run_examples
from tests.serving import running_studio

RELEASE = "6b0c414"
ROOT = Path(__file__).parents[2]
SAMPLES = Path(__file__).with_name("samples.py")


def unpack_release(folder):
    archive = folder.with_suffix(".tar")
    subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, folder)


def samples(*arguments, release=None):
    """What samples.py prints, on today's code or on the release in that folder."""
    places = (
        {"PYTHONPATH": release / "src", "NUMBA_CACHE_DIR": release / "cache"} if release else {}
    )
    command = [sys.executable, SAMPLES, *map(str, arguments)]
    return subprocess.check_output(command, env={**os.environ, **places})


def lost_only_torches(before, now):
    kept = [marker for marker in before if marker["kind"] != "torch" or marker in now]
    return kept == now and len(now) > 0.95 * len(before)


def is_in_changelog(name, part, before, now):
    """Whether a seed's level may differ so. Each case has its entry in the changelog."""
    if name == "campaign.json":
        return True
    if part == "markers":
        return lost_only_torches(before, now)
    if part == "grades":
        return not name.startswith("medium")
    return (name, part) == ("unity.txt", "claims")


def differences(before, now):
    assert before.keys() == now.keys()
    for name, parts in before.items():
        for part, value in parts.items():
            if value != now[name][part]:
                yield name, part, value, now[name][part]


def check_files(release, top, first_seed, count):
    old, new = top / "old", top / "new"
    for folder, writer in ((old, release), (new, None)):
        folder.mkdir()
        samples("write", folder, first_seed, count, release=writer)
    written = json.loads(samples("read", old, release=release))
    opened, remade = (json.loads(samples("read", folder)) for folder in (old, new))
    # Settings are read by making their tomb, so they count as a seed does.
    remade["settings.toml"] = opened["settings.toml"]
    opened["settings.toml"] = written["settings.toml"]

    faults = [f"{name} opens with other {part}" for name, part, *_ in differences(written, opened)]
    faults += [
        f"the seed of {name} gives other {part}"
        for name, part, before, now in differences(written, remade)
        if not is_in_changelog(name, part, before, now)
    ]
    assert not faults, "\n".join(faults)
    packs = list(old.glob("*.voxpack"))
    for path in packs:
        Pack.stored(path).assert_holds(voxel.load(path.with_suffix(".npz")))
    print(f"{len(written) + len(packs)} files open whole, and their seeds give the same levels")


def check_manual(release, top):
    pages = [release / "README.md", *sorted(release.glob("docs/*.md"))]
    for page in pages:
        shutil.copytree(release / "examples", top / page.name / "examples")
        run_examples(page, top / page.name)
    # These examples stand in the manual's text, or need a studio.
    folder = top / "README.md"
    for example in (["cave_world.py"], ["prop_sheet.py", "a.png"], ["room_sheet.py", "b.png"]):
        command = [sys.executable, release / "examples" / example[0], *example[1:]]
        subprocess.check_output(command, cwd=folder)
    studio_page = (release / "docs/studio.md").read_text("utf-8")
    [streaming] = re.findall(r"```text\n(import gzip.*?)```", studio_page, re.S)
    with running_studio() as address:
        code = streaming.replace("http://127.0.0.1:8642", address)
        assert len(subprocess.check_output([sys.executable, "-c", code]).splitlines()) == 27
    print(f"The examples of {len(pages)} pages run")


def main(first_seed=None, count=20):
    first_seed = secrets.randbelow(10**9) if first_seed is None else first_seed
    print(f"{count} seeds from {first_seed}", flush=True)
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        unpack_release(top / "release")
        check_files(top / "release", top, first_seed, count)
        check_manual(top / "release", top)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
