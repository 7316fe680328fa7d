"""Installs Levelsmith as users do, and runs it with no Node and no checkout: `make test-install`.

It installs the last commit, so commit first. Name some of wheel, sdist and git to run only those.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.parse
import urllib.request
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
STATIC = "levelsmith/studio/static/"
PAGES = ("/", "/docs", "/puzzle", "/puzzle/play", "/pyramid")
BUNDLED = {".html", ".js", ".css", ".svg", ".png", ".webp", ".woff2", ".webmanifest", ".txt"}
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
SOURCES = ("wheel", "sdist", "git")


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True, **options
    ).stdout


def path_without_node(folder):
    """The PATH, with each folder that holds Node replaced by links to its other programs."""
    places = []
    for number, place in enumerate(os.get_exec_path()):
        if not shutil.which("node", path=place):
            places.append(place)
        elif os.name != "nt" and not Path(place).is_relative_to(ROOT):
            links = folder / f"path{number}"
            links.mkdir()
            for program in Path(place).iterdir():
                if program.name not in ("node", "nodejs", "npm", "npx", "corepack"):
                    (links / program.name).symlink_to(program)
            places.append(str(links))
    return os.pathsep.join(place for place in places if not Path(place).is_relative_to(ROOT))


def build_wheel(source, folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, source)
    return next(folder.glob("*.whl"))


def build_sdist(clone, folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, cwd=clone)
    sdist = next(folder.glob("*.tar.gz"))
    with tarfile.open(sdist) as archive:
        tops = {name.split("/")[1] for name in archive.getnames()}
    allowed = {"src", "hatch_build.py", "pyproject.toml", "PKG-INFO", "README.md", "LICENSE"}
    assert tops - {".gitignore"} == allowed, f"the sdist holds {sorted(tops)}"
    return sdist


def check_contents(wheel, clone):
    """It holds every committed file of the package and each page's bundle, and nothing else."""
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    committed = set(run("git", "ls-files", cwd=clone / "src").splitlines())
    bundle = {name for name in names if name.startswith(STATIC)}
    assert names - bundle == committed, f"missing or stray: {(names - bundle) ^ committed}"
    pages = [index.parent.name for index in clone.glob("web/src/*/index.html")]
    parts = ("index.html", "main.js", "style.css")
    needed = {f"{STATIC}{page}/{part}" for page in pages for part in parts}
    assert not (missing := (needed | {f"{STATIC}LICENCES.txt"}) - bundle), f"missing: {missing}"
    assert not (stray := [n for n in bundle if Path(n).suffix not in BUNDLED]), f"stray: {stray}"


def check_generators(command, folder):
    puzzle = ["--grid", 5, "--blocks", 5, "--seed", 7]
    run(command, "puzzle", "generate", *puzzle, "-o", "pack.json", "-o", "pack.pdf", cwd=folder)
    run(command, "puzzle", "check", "pack.json", cwd=folder)
    # Between them, these formats read every data file of the package.
    tomb = ["--seed", 7, "--set", "shape.height=64", "-o", "tomb.schem", "-o", "tomb.mts"]
    run(command, "pyramid", "generate", *tomb, cwd=folder)
    assert (folder / "tomb.mts").read_bytes().startswith(b"MTSM")
    run(command, "puzzle", "convert", "pack.json", "-o", "game.zip", cwd=folder)
    with zipfile.ZipFile(folder / "game.zip") as game:
        assert any(name.endswith("index.html") for name in game.namelist())


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=300) as got:
        return got.read()


def fetch_with_parts(url, address):
    """A page or style sheet, and all that it names on the studio. Returns their addresses."""
    text, loaded = fetch(url).decode(), [url]
    for name in re.findall(r'(?:src=|<link[^>]*href=|url\()"([^"#]+)"', text):
        part = urllib.parse.urljoin(url, name)
        if part.startswith("data:"):
            continue
        assert part.startswith(f"{address}/"), f"{url} needs {part}"
        if part.endswith(".css"):
            loaded += fetch_with_parts(part, address)
        else:
            assert fetch(part), f"{part} is empty"
            loaded.append(part)
    return loaded


def check_studio(command, folder):
    arguments = [command, "studio", "--no-browser", "--port", "0"]
    with subprocess.Popen(arguments, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            for page in PAGES:
                loaded = fetch_with_parts(address + page, address)
                assert {".js", ".css"} <= {Path(url).suffix for url in loaded}, loaded
            assert json.loads(fetch(f"{address}/openapi.json"))["paths"]
            assert json.loads(fetch(f"{address}/api/pyramid/plan?seed=7"))["places"]
            assert fetch(f"{address}/api/pyramid/chunks/0/-2/0?seed=7").startswith(b"\x1f\x8b")
        finally:
            server.terminate()


def check_install(requirement, folder):
    run(sys.executable, "-m", "venv", folder / "environment")
    scripts = folder / "environment" / SCRIPTS
    pinned = ["--constraint", ROOT / "constraints.txt"]
    run(scripts / "python", "-m", "pip", "install", "-q", "--no-compile", *pinned, requirement)
    assert not shutil.which("node", path=scripts), "Node was installed with the package"
    where = run(scripts / "python", "-c", "import levelsmith as it; print(it.__file__)", cwd=folder)
    assert Path(where.strip()).is_relative_to(folder), f"it runs from {where}"
    check_generators(scripts / "levelsmith", folder)
    check_studio(scripts / "levelsmith", folder)


def main():
    sources = sys.argv[1:] or SOURCES
    if set(sources) - set(SOURCES):
        sys.exit(f"choose from {', '.join(SOURCES)}")
    with tempfile.TemporaryDirectory() as name:
        top = Path(name).resolve()
        os.environ["PATH"] = path_without_node(top)
        os.environ.pop("PYTHONPATH", None)
        os.environ["NUMBA_CACHE_DIR"] = str(top / "kernels")
        assert not shutil.which("node")
        clone = top / "clone"
        run("git", "clone", "--quiet", ROOT, clone)
        for source in sources:
            folder = top / "install"
            folder.mkdir()
            if source == "git":
                requirement = f"git+{clone.as_uri()}"
            else:
                tree = build_sdist(clone, folder) if source == "sdist" else clone
                requirement = build_wheel(tree, folder)
                check_contents(requirement, clone)
            check_install(requirement, folder)
            shutil.rmtree(folder)
            print(f"{source}: both generators and the studio run", flush=True)


if __name__ == "__main__":
    main()
