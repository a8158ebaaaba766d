"""Installs a Chromium for the tests, unless there is one."""

import os
import shutil
import subprocess
import sys

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def succeeds(*command: str) -> bool:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(command, env=environment, stdout=subprocess.DEVNULL).returncode == 0


def from_apt() -> bool:
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    succeeds("apt-get", "update")
    packages = ("chromium", "fonts-dejavu-core")
    return succeeds("apt-get", "install", "--yes", "--no-install-recommends", *packages)


def from_playwright() -> bool:
    return succeeds(sys.executable, "-m", "playwright", "install", "--only-shell", "chromium")


if __name__ == "__main__" and not (on_path() or from_apt() or from_playwright()):
    print("No Chromium could be installed, so the browser tests cannot run.", file=sys.stderr)
