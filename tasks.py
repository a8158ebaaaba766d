"""Runs or tests Puzzlehall from a clone. It needs only Python, and installs the rest in .venv.

python tasks.py run [OPTION...]     opens the hall; the options are those of `puzzlehall serve`
python tasks.py test [OPTION...]    runs all the tests; the options are pytest's
python tasks.py quick [OPTION...]   runs the tests that need no catalog, browser or server
python tasks.py translate COMMAND   works on the catalogs, as docs/languages.md describes
python tasks.py install [GROUP...]  installs the hall, and these groups from pyproject.toml
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINNED = ("--quiet", "--constraint", "constraints.txt")
# Reordered, the files of a few long tests would come last, and leave cores idle.
IN_PARALLEL = ("-n", "auto", "--maxprocesses", "4", "--dist", "loadfile", "--no-loadscope-reorder")


def call(*command: object) -> None:
    """Runs a command in the clone, and ends this script with its status if it fails."""
    if status := subprocess.call(list(map(str, command)), cwd=ROOT):
        sys.exit(status)


def install(*groups: str) -> None:
    """Installs what is missing, or older than the files that list it."""
    if not (VENV / "has-uv").exists():
        print("Installing into .venv. This takes a minute, once.", file=sys.stderr)
        call(sys.executable, "-m", "venv", VENV)
        call(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *PINNED, "uv")
        (VENV / "has-uv").touch()
    lists = [ROOT / "pyproject.toml", ROOT / "constraints.txt"]
    catalogs = list(ROOT.glob("src/puzzlehall/locale/*/*/*.po"))  # Installing compiles these.
    for group in ("hall", *groups):
        changed = max(path.stat().st_mtime for path in lists + catalogs * (group == "hall"))
        stamp = VENV / f"has-{group}"
        if not stamp.exists() or stamp.stat().st_mtime < changed:
            wanted = ("--editable", ".") if group == "hall" else ("--group", group)
            uv = PYTHON, "-m", "uv", "pip", "install", "--compile-bytecode", "--python", PYTHON
            call(*uv, *PINNED, *wanted)
            stamp.touch()


def run(*options: str) -> None:
    install()
    command = [str(PYTHON), "-m", "puzzlehall", "serve", *options]
    if os.name == "posix":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_arguments: None)  # Ctrl+C is for the server to act on.
    sys.exit(subprocess.call(command))


def test(*options: str) -> None:
    install("test")
    call(PYTHON, "scripts/install_programs.py")
    pytest(*options)


def quick(*options: str) -> None:
    install("test")
    pytest("-m", "not slow", *options)


def translate(*arguments: str) -> None:
    install("translate")
    call(PYTHON, "-m", "scripts.translate", *arguments)


def pytest(*options: str) -> None:
    os.environ["PYTHONUTF8"] = "1"  # Windows would read the tests' files in its own code page.
    call(PYTHON, "-m", "pytest", *IN_PARALLEL, *options)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Puzzlehall needs Python 3.11 or later.")
    tasks = {task.__name__: task for task in (run, test, quick, translate, install)}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    tasks[sys.argv[1]](*sys.argv[2:])
