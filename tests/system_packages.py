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
        apt = [*([] if os.geteuid() == 0 else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive"]
        subprocess.run([*apt, "apt-get", "update", "-qq"], check=True)
        install = ["apt-get", "install", "-qq", "--no-install-recommends", *missing]
        subprocess.run(apt + install, check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    main(sys.argv[1:])
