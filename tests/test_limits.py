"""The real command at its limits, under a cap on memory and time. No refusal costs a file."""

import os
import signal
import subprocess
import sys
import time
import zlib
from pathlib import Path

import pytest

resource = pytest.importorskip("resource")

PACK = Path(__file__).parent / "fixtures/version1/pack.json"
HUGE = 10**17
PUZZLE = "puzzle generate --seed 1 -o old.json"
TOMB = "pyramid generate --seed 1 -o old.npz"
OLD = {"old.json": b"mine", "old.npz": b"mine too"}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    with (folder / "huge.json").open("wb") as file:
        file.truncate(2**30)
    (folder / "deep.json").write_text("[" * 200_000)
    (folder / "deep.toml").write_text("a = " + "[" * 200_000)
    (folder / "dotted.json").write_text('{"' + "a." * 5000 + 'a": 1}')
    header = b"IHDR" + (50_000).to_bytes(4) * 2 + bytes([8, 0, 0, 0, 0])
    chunks = [(len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in (header, b"IDAT")]
    (folder / "vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(chunks))
    return folder


@pytest.fixture
def start(tmp_path, inputs):
    """Starts a command beside some old files, and sees afterwards that they alone are there."""

    def start(line, largest_file=2**30):
        def cap():
            resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
            resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
            signal.signal(signal.SIGINT, signal.SIG_DFL)

        words = [word.format(inputs=inputs, pack=PACK) for word in line.split()]
        command = [sys.executable, "-B", "-m", "levelsmith", *words]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=tmp_path, text=True, preexec_fn=cap, **pipes)

    for name, content in OLD.items():
        (tmp_path / name).write_bytes(content)
    yield start
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == OLD


def assert_refused(process, message):
    _, errors = process.communicate()
    assert "Traceback" not in errors
    assert message in errors
    assert process.returncode == 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{PUZZLE} --grid {HUGE} --blocks 4", "from 2 to 256"),
        (f"{PUZZLE} --board {HUGE}x{HUGE} --blocks 4", "256"),
        (f"{PUZZLE} --board {{inputs}}/vast.png --blocks 4", "over 4096 pixels"),
        (f"{PUZZLE} --grid 6 --blocks 4 --count {HUGE}", "10,000,000"),
        (f"{PUZZLE} --grid 6 --blocks 4 --count 2 --workers {HUGE}", "from 1 to 256"),
        (f"{PUZZLE} --grid 256 --blocks 200 --unique", "576"),
        (f"puzzle campaign --count {HUGE} --seed 1 -o old.json", "10,000"),
        (f"{PUZZLE} --grid 6 --blocks 8 --count 1000000 -o a.codes", "4,194,304 cells"),
        (f"{PUZZLE} --grid 6 --blocks 8 --count 1000000 -o a.txt", "up to 100,000 levels"),
        (f"{PUZZLE} --grid 10 --blocks 8 --count 2000 -o a.pdf", "no more than 1,310 of these"),
        ("puzzle campaign --count 10000 -o old.json -o a.png", "no more than 300 of these"),
        ("puzzle campaign --count 10000 -o old.json -o a.zip", "no more than 3,640 of these"),
        ("puzzle campaign --count 9000 --largest-grid 7 -o a.txt", "such a level: its grid is 7"),
        ("puzzle convert {inputs}/huge.json -o old.json", "the limit is 512 MB"),
        ("puzzle convert {inputs}/deep.json -o old.json", "deep.json"),
        ("puzzle convert ~gone.json -o old.json", "cannot read ~gone.json"),
        ("puzzle convert {pack} -o old.json -o gone/pack.svg", "there is no folder gone"),
        (f"pyramid check --seeds 0..{HUGE}", "up to 1,000,000,000"),
        (f"{TOMB} --set shape.height={HUGE}", "from 64 to 1,024"),
        (f"{TOMB} --set terrain.heightmap={{inputs}}/vast.png", "over 8193 pixels"),
        (f"{TOMB} --settings {{inputs}}/huge.json", "the limit is 1 MB"),
        (f"{TOMB} --settings {{inputs}}/deep.toml", "deep.toml"),
        (f"{TOMB} --settings {{inputs}}/dotted.json", "there is no setting"),
    ],
)
def test_a_size_past_its_limit_is_refused(start, line, message):
    assert_refused(start(line), message)


def test_a_tomb_too_large_to_export_is_refused(start):
    assert_refused(start(f"{TOMB} --set shape.height=1024"), "300,000,000")


def test_a_full_disk(start):
    process = start("puzzle convert {pack} -o old.json", largest_file=100)
    assert_refused(process, "cannot write old.json")


def test_ctrl_c_while_writing(start, tmp_path):
    process = start(f"{PUZZLE} --grid 9 --blocks 9 --count 5000000 --workers 1")
    while process.poll() is None and not any(p.stat().st_size for p in tmp_path.glob(".*.part")):
        time.sleep(0.02)
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 128 + signal.SIGINT


@pytest.mark.parametrize("locale", [{"PYTHONIOENCODING": "cp1252"}, {"LC_ALL": "C"}])
def test_a_console_that_lacks_a_letter(tmp_path, locale):
    command = [sys.executable, "-m", "levelsmith", "puzzle", "convert", PACK, "-o", "墓 é.json"]
    environment = os.environ | {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"} | locale
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, check=True)
    assert done.stdout.startswith(b"Wrote 2 levels to ")
    assert (tmp_path / "墓 é.json").exists()
