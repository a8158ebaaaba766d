"""Builds `puzzlehall_strings` from the hall's source, so that the repository has only one copy.

The library has another name here, so that neither distribution owns a file of the other's. It takes
along the few small modules of the hall that it imports.
"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NAME = "puzzlehall_strings"
SHARED = ("chance", "i18n", "refusals", "text")

_RENAMED = {
    r"\bpuzzlehall\.strings\b": NAME,
    r"\bfrom puzzlehall import strings\b": f"import {NAME} as strings",
    rf"\bpuzzlehall(?=(\.| import )({'|'.join(SHARED)})\b)": f"{NAME}._shared",
}


class SourceHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._folder = TemporaryDirectory()
        if Path(self.root, NAME).exists():  # This is a source distribution, which has the package.
            return
        repository, folder = Path(self.root).parents[1], Path(self._folder.name)
        hall = repository / "src/puzzlehall"
        _copy(hall / "strings", folder / NAME)
        for module in SHARED:
            _copy(hall / f"{module}.py", folder / NAME / f"_shared/{module}.py")
        (folder / NAME / "_shared/__init__.py").touch()
        (folder / NAME / "py.typed").touch()
        if self.target_name == "sdist":
            _copy(repository / "tests/strings", folder / "tests/strings")
        build_data["force_include"] |= {str(each): each.name for each in folder.iterdir()}

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


def _copy(source: Path, target: Path) -> None:
    if source.is_dir():
        for each in source.iterdir():
            if each.name != "__pycache__" and not each.name.startswith("."):
                _copy(each, target / each.name)
        return
    content = source.read_bytes()
    if source.suffix == ".py":
        for old, new in _RENAMED.items():
            content = re.sub(old.encode(), new.encode(), content)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content)
