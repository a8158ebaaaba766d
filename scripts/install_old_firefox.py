"""Installs the oldest supported Firefox and its driver for the tests, from conda-forge.

It needs micromamba, and on Debian root's rights for the libraries that Firefox lacks.
"""

import shutil
import sys
from pathlib import Path

from scripts.install_programs import from_apt, succeeds

VERSION = 99
FOLDER = Path(__file__).resolve().parents[1] / ".old-firefox"
FIREFOX = FOLDER / "bin" / "FirefoxApp" / "firefox"
DRIVER = FOLDER / "bin" / "geckodriver"
PACKAGES = (f"firefox={VERSION}", "geckodriver=0.30")
LIBRARIES = ("libgtk-3-0", "libdbus-glib-1-2", "libasound2", "libxtst6", "libx11-xcb1")


def is_installed() -> bool:
    return FIREFOX.exists() and DRIVER.exists()


def from_conda_forge() -> bool:
    options = ("--yes", "--prefix", str(FOLDER), "--override-channels", "--channel", "conda-forge")
    return succeeds("micromamba", "create", *options, *PACKAGES)


def starts() -> bool:
    return succeeds(str(FIREFOX), "--headless", "--full-version")


if __name__ == "__main__":
    if not (is_installed() or shutil.which("micromamba")):
        sys.exit(f"Firefox {VERSION} is installed with micromamba, which is not on the PATH.")
    if not (is_installed() or from_conda_forge()):
        sys.exit(f"Firefox {VERSION} could not be installed from conda-forge.")
    if not (starts() or (from_apt(*LIBRARIES) and starts())):
        sys.exit(f"Firefox {VERSION} does not start. It needs {', '.join(LIBRARIES)}.")
