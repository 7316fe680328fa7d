"""Runs the commands and the Python examples of a page of the manual."""

import re
import shlex
import subprocess
import sys

# A page has its reader save a file by ending a paragraph with: Save this as `name`:
BLOCK = re.compile(r"(?:Save\s+this\s+as\s+`([^`]+)`:\s+)?```(\w+)\n(.*?)```", re.S)


def is_server(words):
    return words[0] == "levelsmith" and (words[1:2] == ["studio"] or words[2:3] == ["play"])


def assert_starts_serving(command, folder):
    command = [*command, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert "http://127.0.0.1:" in process.stdout.readline(), shlex.join(command)
        finally:
            process.kill()


def run_examples(page, folder):
    programs = {"levelsmith": [sys.executable, "-m", "levelsmith"], "python": [sys.executable]}
    for name, language, code in BLOCK.findall(page.read_text("utf-8")):
        if name:
            (folder / name).write_text(code, "utf-8")
        if language not in ("sh", "python"):
            continue
        lines = [shlex.split(line, comments=True) for line in code.splitlines() if language == "sh"]
        for words in lines or [["python", "-c", code]]:
            if words and is_server(words):
                assert_starts_serving(programs["levelsmith"] + words[1:], folder)
            elif words and words[0] in programs:
                is_redirected = words[-2:-1] == [">"]
                command = programs[words[0]] + words[1 : -2 if is_redirected else None]
                done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
                assert done.returncode == 0, f"{shlex.join(words)}\n{done.stderr}"
                if is_redirected:
                    (folder / words[-1]).write_text(done.stdout, "utf-8")
