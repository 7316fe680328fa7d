"""Installs Levelsmith as users do, and runs it with no Node and no checkout: `make test-install`.

It installs the last commit, so commit first. Name some of INSTALLS to run only those. Each lies in
a folder with spaces and accents in its name, and runs read-only, as a user who is not root.
`wheel-lowest` takes the lowest version of each declared dependency. `checkout` follows the README
in a fresh clone.
"""

import ast
import contextlib
import json
import os
import re
import shutil
import stat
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
PAGES = ("/", "/docs", "/puzzle", "/puzzle/play", "/pyramid", "/dungeon", "/dungeon/play")
BUNDLED = {".html", ".js", ".css", ".svg", ".png", ".webp", ".woff2", ".webmanifest", ".txt"}
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
INSTALLS = ("wheel-pip", "wheel-uv", "git-pip", "git-uv", "wheel-lowest", "sdist-pip")
CHECKOUT = "checkout"
FOLDER = "Mes niveaux à côté"
NOBODY = 65534
# Root may write anywhere, so it would prove nothing about a read-only install.
IS_ROOT = os.name != "nt" and os.geteuid() == 0
AS_USER = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if IS_ROOT else {}
UV_NAMES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_INDEX",
    "find-links": "UV_FIND_LINKS",
    "cert": "SSL_CERT_FILE",
}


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
    allowed = {"src", "integrations", "hatch_build.py", "pyproject.toml", "PKG-INFO"}
    allowed |= {"README.md", "LICENSE"}
    assert tops - {".gitignore"} == allowed, f"the sdist holds {sorted(tops)}"
    return sdist


def check_contents(wheel, clone):
    """It holds the package's committed files, the integrations and each page's bundle alone."""
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    committed = set(run("git", "ls-files", cwd=clone / "src").splitlines())
    integrations = run("git", "ls-files", "integrations/*/*", cwd=clone).splitlines()
    committed |= {f"levelsmith/{name}" for name in integrations}
    bundle = {name for name in names if name.startswith(STATIC)}
    assert names - bundle == committed, f"missing or stray: {(names - bundle) ^ committed}"
    pages = [index.parent.name for index in clone.glob("web/src/*/index.html")]
    parts = ("index.html", "main.js", "style.css")
    needed = {f"{STATIC}{page}/{part}" for page in pages for part in parts}
    assert not (missing := (needed | {f"{STATIC}LICENCES.txt"}) - bundle), f"missing: {missing}"
    words = f"{STATIC}puzzle-words.json"
    assert words in bundle, f"missing: {words}"
    bundle.remove(words)
    assert not (stray := [n for n in bundle if Path(n).suffix not in BUNDLED]), f"stray: {stray}"


def check_generators(command, folder):
    def levelsmith(*arguments):
        return run(command, *arguments, cwd=folder, **AS_USER)

    puzzle = ["--grid", 5, "--blocks", 5, "--seed", 7]
    levelsmith("puzzle", "generate", *puzzle, "-o", "pack.json", "-o", "pack.pdf")
    assert levelsmith("puzzle", "check", "pack.json") == "1 of 1 level passed\n"
    # Between them, these formats read every data file of the package.
    tomb = ["--seed", 7, "--set", "shape.height=64", "-o", "tomb.schem", "-o", "tomb.mts"]
    levelsmith("pyramid", "generate", *tomb)
    assert (folder / "tomb.mts").read_bytes().startswith(b"MTSM")
    levelsmith("theme", "new", "own", "--extends", "keep")
    levelsmith("dungeon", "generate", "--seed", 7, "--theme", "own", "-o", "dungeon.schem")
    levelsmith("convert", "dungeon.schem", "-o", "dungeon.mts")
    levelsmith("dungeon", "generate", "--seed", 7, "--format", "godot", "-o", "godot.zip")
    with zipfile.ZipFile(folder / "godot.zip") as project:
        assert "levelsmith/player.gd" in project.namelist()
    levelsmith("scripts", "unity", "-o", "Assets")
    assert (folder / "Assets/Levels/VoxelLevel.cs").exists()
    (folder / "faulty.toml").write_text('extends = "mine"\nroles.wall = "nothing"\n')
    options = {"cwd": folder, "capture_output": True, "text": True, **AS_USER}
    refusal = subprocess.run([command, "theme", "show", "faulty.toml"], **options)
    assert "faulty.toml:2:" in refusal.stderr, refusal.stderr
    levelsmith("puzzle", "convert", "pack.json", "-o", "game.zip")
    with zipfile.ZipFile(folder / "game.zip") as game:
        assert any(name.endswith("index.html") for name in game.namelist())


def check_usage(command, folder):
    """Typer before 0.18 with a newer Click lets a missing argument through, as None."""
    assert "--grid" in run(command, "puzzle", "generate", "--help", cwd=folder, **AS_USER)
    options = {"cwd": folder, "capture_output": True, "text": True, **AS_USER}
    refusal = subprocess.run([command, "puzzle", "check"], **options)
    assert (refusal.returncode, "Missing argument" in refusal.stderr) == (2, True), refusal.stderr


def check_without_a_cache(command, folder, read_only):
    """As in a locked container, where no folder can keep kernels."""
    homes = dict.fromkeys(["NUMBA_CACHE_DIR", "HOME", "XDG_CACHE_HOME"], str(read_only))
    puzzle = ["puzzle", "generate", "--grid", 5, "--blocks", 5, "--seed", 7, "-o", "again.json"]
    run(command, *puzzle, cwd=folder, env=os.environ | homes, **AS_USER)
    assert (folder / "again.json").read_bytes() == (folder / "pack.json").read_bytes()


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
    options = {"cwd": folder, "stdout": subprocess.PIPE, "text": True, **AS_USER}
    with subprocess.Popen(arguments, **options) as server:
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


def indexes_for_uv():
    """Where pip looks for packages, as the variables that uv reads."""
    variables = {"UV_INDEX_STRATEGY": "unsafe-best-match"}
    lines = run(sys.executable, "-m", "pip", "config", "list").splitlines()
    # The environment's values come last, and so win.
    for line in sorted(lines, key=lambda line: line.startswith(":env:")):
        key, _, value = line.partition("=")
        if name := UV_NAMES.get(key.rpartition(".")[2]):
            value = ast.literal_eval(value)
            variables[name] = ",".join(value.split()) if name == "UV_FIND_LINKS" else value
    return variables


def users_python():
    """This Python, or the system's if this one lies where only root may go."""
    for python in filter(None, [sys.executable, shutil.which("python3", path=os.defpath)]):
        with contextlib.suppress(PermissionError):
            run(python, "-I", "-c", "import tomllib", **AS_USER)
            return python
    sys.exit("no Python 3.11 or later can be run by a user who is not root")


def install(tool, requirement, environment):
    python = environment / SCRIPTS / "python"
    pinned, lowest = ["--constraint", "constraints.txt"], ["--resolution", "lowest-direct"]
    # Only what is named to uv counts as direct, so the project's own list is named too.
    versions = [*lowest, "--requirement", "pyproject.toml"] if tool == "lowest" else pinned
    wanted = ["--quiet", *versions, requirement]
    if tool == "pip":
        run(users_python(), "-m", "venv", "--without-pip", environment)
        pip = [sys.executable, "-m", "pip", "--python", python]
        run(*pip, "install", "--no-compile", *wanted, cwd=ROOT)
    else:
        uv, options = [sys.executable, "-m", "uv"], {"env": indexes_for_uv() | dict(os.environ)}
        run(*uv, "venv", "--quiet", "--python", users_python(), environment, **options)
        # Links would share their permissions with uv's cache.
        wanted += ["--python", environment, "--link-mode", "copy"]
        run(*uv, "pip", "install", *wanted, cwd=ROOT, **options)


def set_writable(folder, writable):
    for path in [folder, *folder.rglob("*")]:
        if not path.is_symlink():
            mode = path.stat().st_mode
            path.chmod(mode | stat.S_IWUSR if writable else mode & ~0o222)


def users_folder(path):
    path.mkdir()
    if IS_ROOT:
        os.chown(path, NOBODY, NOBODY)
    return path


def check_install(tool, requirement, folder, also_without_a_cache):
    environment, work = folder / "environment", users_folder(folder / "work")
    scripts = environment / SCRIPTS
    install(tool, requirement, environment)
    assert not shutil.which("node", path=scripts), "Node was installed with the package"
    where = "import levelsmith; print(ascii(levelsmith.__path__[0]))"
    package = Path(ast.literal_eval(run(scripts / "python", "-c", where, cwd=work)))
    assert package.is_relative_to(folder), f"it runs from {package}"
    # With one path and one date, the installs share their compiled kernels.
    for source in package.rglob("*.py"):
        os.utime(source, (1e9, 1e9))
    set_writable(environment, False)
    try:
        check_usage(scripts / "levelsmith", work)
        check_generators(scripts / "levelsmith", work)
        check_studio(scripts / "levelsmith", work)
        if also_without_a_cache:
            check_without_a_cache(scripts / "levelsmith", work, environment)
    finally:
        set_writable(environment, True)


def check_checkout(clone):
    """After `make demo` and `pip install .`, `make test` has its checkers and tests the source."""
    make, python = ["make", f"PYTHON={users_python()}"], clone / ".venv" / SCRIPTS / "python"
    run(*make, "demo", cwd=clone)
    run(python, "-m", "pip", "install", "--quiet", ".", cwd=clone)
    assert (clone / "web/node_modules/@biomejs/biome").exists(), "the build removed Biome"
    run(*make, "test", "PYTEST_ADDOPTS=-k test_game_zip", cwd=clone)
    package = run(python, "-c", "import levelsmith; print(levelsmith.__path__[0])").strip()
    assert Path(package) == clone / "src/levelsmith", f"the tests ran {package}"


def requirement_for(source, clone):
    if source == "git":
        return f"git+{clone.as_uri()}"
    folder = clone.with_name(source)
    if not folder.exists():
        folder.mkdir()
        tree = build_sdist(clone, folder) if source == "sdist" else clone
        check_contents(build_wheel(tree, folder), clone)
    return next(folder.glob("*.whl"))


def main():
    choices = (*INSTALLS, CHECKOUT)
    chosen = sys.argv[1:] or choices
    if set(chosen) - set(choices):
        sys.exit(f"choose from {', '.join(choices)}")
    installs = [each for each in chosen if each != CHECKOUT]
    with tempfile.TemporaryDirectory() as name:
        top = Path(name).resolve()
        top.chmod(0o755)
        os.environ["PATH"] = path_without_node(top)
        os.environ.pop("PYTHONPATH", None)
        os.environ["NUMBA_CACHE_DIR"] = str(users_folder(top / "kernels"))
        assert not shutil.which("node")
        clone, folder = top / "clone", top / FOLDER
        run("git", "clone", "--quiet", ROOT, clone)
        for each in installs:
            source, tool = each.split("-")
            folder.mkdir()
            check_install(tool, requirement_for(source, clone), folder, each == installs[-1])
            shutil.rmtree(folder)
            print(f"{each}: the generators and the studio run", flush=True)
        if CHECKOUT in chosen:
            run("git", "clone", "--quiet", ROOT, top / CHECKOUT)
            check_checkout(top / CHECKOUT)
            print(f"{CHECKOUT}: make demo, pip install . and make test run in that order")


if __name__ == "__main__":
    main()
