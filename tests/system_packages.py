"""Installs those of the named Debian packages that are missing. Elsewhere, it says what to get."""

import os
import shutil
import subprocess
import sys


def is_installed(package):
    status = subprocess.run(["dpkg-query", "-Wf${Status}", package], capture_output=True)
    return status.stdout.endswith(b"ok installed")


def main(packages):
    if not shutil.which("apt-get"):
        print(f"These tests need your system's build of: {', '.join(packages)}")
        return
    if missing := [package for package in packages if not is_installed(package)]:
        # Luanti's package brings a service that listens on every address. It must never run.
        quietly = ["env", "DEBIAN_FRONTEND=noninteractive", "SYSTEMD_OFFLINE=1"]
        as_root = [*([] if os.geteuid() == 0 else ["sudo"]), *quietly]
        subprocess.run([*as_root, "apt-get", "update", "-qq"], check=True)
        install = ["apt-get", "install", "-qq", "--no-install-recommends", *missing]
        subprocess.run(as_root + install, check=True, stdout=subprocess.DEVNULL)
        if "minetest-server" in missing and shutil.which("systemctl"):
            subprocess.run([*as_root, "systemctl", "disable", "minetest-server"], check=False)


if __name__ == "__main__":
    main(sys.argv[1:])
