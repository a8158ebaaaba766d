"""The build hook that compiles the catalogs, for a wheel and for an editable install alike."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LOCALE = "src/puzzlehall/locale"


class CompileCatalogs(BuildHookInterface):
    def initialize(self, version: str, build_data: dict) -> None:
        # The project is not on the path while it is being built.
        compiling = runpy.run_path(str(Path(self.root, "scripts/compiling.py")))
        compiling["compile_all"](Path(self.root, LOCALE))
        build_data["artifacts"].append(f"/{LOCALE}/**/*.mo")
