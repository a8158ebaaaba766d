"""The hall and the strings library, installed as separate distributions."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[1]
LIBRARY = ROOT / "packages/strings"

pytestmark = pytest.mark.slow


class Environment:
    def __init__(self, folder):
        self.folder = folder
        self.python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
        subprocess.run(
            [find_uv_bin(), "-q", "venv", folder, "--python", sys.executable], check=True
        )

    def pip(self, *arguments):
        command = [find_uv_bin(), "pip", *arguments, "--quiet", "--python", self.python]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    def run(self, code):
        command = [self.python, "-I", "-c", code]
        return subprocess.run(command, capture_output=True, text=True, cwd=self.folder)

    def counts_with(self, module):
        code = f"import {module} as s; print(s.from_schema({{'pattern': r'^\\p{{Lu}}$'}}).count())"
        return self.run(code).stdout == "26\n"


@pytest.fixture
def environment(tmp_path):
    return Environment(tmp_path / "env")


def test_the_library_alone_is_small_typed_and_needs_nothing(environment):
    environment.pip("install", "--compile-bytecode", LIBRARY)
    installed = json.loads(environment.pip("list", "--format", "json"))
    assert [each["name"] for each in installed] == ["puzzlehall-strings"]
    [package] = environment.folder.glob("[Ll]ib/**/puzzlehall_strings")
    assert (package / "py.typed").exists()
    assert sum(each.stat().st_size for each in package.rglob("*")) < 10_000_000
    [metadata] = package.parent.glob("puzzlehall_strings-*/METADATA")
    assert "License-Expression: MIT" in metadata.read_text()
    readme = f"import doctest; print(doctest.testfile({str(LIBRARY / 'README.md')!r}, False))"
    assert environment.run(readme).stdout.startswith("TestResults(failed=0, attempted=")


def test_alone_it_names_the_cause_when_a_table_is_not_in_unicode(environment):
    environment.pip("install", LIBRARY)
    (environment.folder / "t.csv").write_text("from,weight,output,to\na,1,é,b", "cp1252")
    refused = environment.run("import puzzlehall_strings as s; s.from_table('t.csv')")
    assert "Line 2 is not in the encoding “utf-8”" in refused.stderr


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="It needs a git URL.")
def test_the_two_install_side_by_side_from_git_and_either_can_be_removed(environment):
    hall = f"git+{ROOT.as_uri()}"
    library = f"{hall}#subdirectory=packages/strings"

    def working():
        return list(map(environment.counts_with, ("puzzlehall.strings", "puzzlehall_strings")))

    environment.pip("install", "--no-deps", hall, library)
    assert working() == [True, True]
    environment.pip("uninstall", "puzzlehall-strings")
    assert working() == [True, False]
    environment.pip("install", library)
    environment.pip("uninstall", "puzzlehall")
    assert working() == [False, True]
