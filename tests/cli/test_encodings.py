import json
import os

import pytest

from tests.processes import complaint, puzzlehall


def test_a_class_lists_encoding_is_detected():
    done = puzzlehall("roster", "-", typed="Name\r\nŁukasz Zając\r\n".encode("cp1250"))
    assert done.stdout == "Łukasz Zając\n"


def test_a_class_lists_encoding_can_be_given():
    typed = "Ayşe Yılmaz\r\n".encode("cp1254")
    done = puzzlehall("roster", "-", "--encoding", "windows-1254", "--json", typed=typed)
    assert json.loads(done.stdout)["pupils"] == [{"name": "Ayşe Yılmaz"}]
    assert "Line 1" in complaint(puzzlehall("roster", "-", "--encoding", "utf-8", typed=typed))


@pytest.mark.parametrize("command", ["--help", "squigby", "strings sample a", "roster -"])
def test_only_a_command_that_reads_a_file_loads_chardet(command):
    done = puzzlehall(
        *command.split(), typed="Ada", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    assert done.returncode == 0
    assert ("chardet" in done.stderr) == (command == "roster -")
