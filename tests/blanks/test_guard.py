import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "deed",
    [
        "open('made', 'w')",
        "open('there')",
        "os.mkdir('made')",
        "os.system('true')",
        "socket.socket()",
    ],
)
def test_past_the_allow_lists_the_guard_still_refuses(deed, tmp_path):
    (tmp_path / "there").touch()
    guarded = "from puzzlehall.blanks.engines import guard; guard.install_audit_hook(); import json"
    code = f"import os, socket; {guarded}; {deed}"
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert "PermissionError: an exercise cannot use" in done.stderr
    assert not (tmp_path / "made").exists()
