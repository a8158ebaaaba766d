"""Runs the library's tests on `puzzlehall-strings`, as installed from its source distribution.

python -m tests.strings_alone PYTHON [EXTRA...]
"""

import os
import subprocess
import sys
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

from uv import find_uv_bin

ROOT = Path(__file__).parents[1]


def main(python, *extras):
    with TemporaryDirectory() as name:
        folder = Path(name)

        def uv(*arguments):
            subprocess.run([find_uv_bin(), "--quiet", *arguments], check=True, cwd=ROOT)

        uv("build", "--sdist", "packages/strings", "--out-dir", folder, "--python", python)
        unpack_archive(next(folder.glob("*.tar.gz")), folder / "unpacked")
        [source] = (folder / "unpacked").iterdir()
        uv("venv", folder / "env", "--python", python)
        wanted = f"{source}[{','.join(extras)}]", "pytest", "regress", "google-re2"
        uv("pip", "install", "--python", folder / "env", "-c", "constraints.txt", *wanted)
        (source / "tests").rename(folder / "tests")  # Here they cannot import the source.
        installed = folder / "env" / ("Scripts/python" if os.name == "nt" else "bin/python")
        return subprocess.call([installed, "-m", "pytest", "-q", "tests"], cwd=folder)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
