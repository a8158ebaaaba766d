"""Installs a Chromium for the tests, unless there is one; with --servers, the servers too."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# The first is Chromium without its windows, which takes far less time over each new visitor.
BROWSERS = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
SERVERS = ("postgresql", "nginx-light", "openssl")


def on_path() -> str | None:
    """The browser."""
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def succeeds(*command: str) -> bool:
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(command, env=environment, stdout=subprocess.DEVNULL).returncode == 0


def from_apt(*packages: str) -> bool:
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    succeeds("apt-get", "update")
    return succeeds("apt-get", "install", "--yes", "--no-install-recommends", *packages)


def from_playwright() -> bool:
    return succeeds(sys.executable, "-m", "playwright", "install", "--only-shell", "chromium")


def has_servers() -> bool:
    return (
        any(Path("/usr/lib/postgresql").glob("*/bin/initdb")) and Path("/usr/sbin/nginx").exists()
    )


if __name__ == "__main__":
    if "--servers" in sys.argv and not (has_servers() or from_apt(*SERVERS)):
        sys.exit("Debian's PostgreSQL and nginx could not be installed.")
    if not (on_path() or from_apt(BROWSERS[0], "fonts-dejavu-core") or from_playwright()):
        print("No Chromium could be installed, so the browser tests cannot run.", file=sys.stderr)
