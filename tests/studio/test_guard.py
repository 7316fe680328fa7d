import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from levelsmith.studio.guard import LARGEST_BODY


def any_post(client):
    paths = client.get("/openapi.json").json()["paths"]
    return next(path for path, methods in paths.items() if "requestBody" in methods.get("post", {}))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("Host", "studio.example"),
        ("Host", "127.0.0.1.example"),
        ("Origin", "http://studio.example"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "cross-site"),
    ],
)
def test_a_foreign_header_is_refused_by_name(client, name, value):
    answer = client.post(any_post(client), headers={name: value}, json={})
    assert (answer.status_code, answer.json()["detail"].split(":")[0]) == (403, name)


def test_its_own_pages_and_plain_programs_are_answered(client, studio):
    assert client.get("/", headers={"Origin": studio}).status_code == 200
    assert (
        client.get("/", headers={"Host": "localhost", "Sec-Fetch-Site": "cross-site"}).status_code
        == 200
    )
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


@pytest.mark.parametrize("stated", [True, False])
def test_a_body_over_the_limit_is_refused(client, stated):
    body = b" " * (LARGEST_BODY + 1)
    headers = {"Content-Type": "application/json"}
    answer = client.post(
        any_post(client), content=body if stated else iter([body]), headers=headers
    )
    assert (answer.status_code, answer.json()["detail"]) == (413, "body: it may be up to 32 MB")


def test_only_the_bundle_is_served(client):
    assert client.get("/static/LICENCES.txt").text.startswith("three")
    assert client.get("/static/%2e%2e/app.py").status_code == 404


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_the_command_serves_on_loopback_and_stops_on_ctrl_c():
    command = [sys.executable, "-m", "levelsmith", "studio", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            assert httpx.get(address, timeout=60, trust_env=False).status_code == 200
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=30)[1], process.returncode) == ("", 0)
        finally:
            process.kill()


def test_a_taken_port_is_named(levelsmith_command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = levelsmith_command("studio", "--no-browser", "--port", port)
    assert (done.returncode, f"port {port}" in done.stderr) == (2, True)
