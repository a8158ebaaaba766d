from types import SimpleNamespace

import pytest
from django.http import HttpResponse

from puzzlehall.project import logs


@pytest.mark.parametrize(
    ("seconds", "status", "wanted"),
    [
        (2.9, 200, []),
        (3.5, 200, ["GET (no page): 200 in 3500 ms"]),
        (0.25, 429, ["GET (no page): 429 in 250 ms"]),
    ],
)
def test_a_slow_or_limited_request_gets_a_warning(rf, caplog, monkeypatch, seconds, status, wanted):
    monkeypatch.setattr(logs, "time", SimpleNamespace(monotonic=iter([0, seconds]).__next__))
    logs.requests(lambda _request: HttpResponse(status=status))(rf.get("/a-secret/"))
    assert [each.message for each in caplog.records if each.levelname == "WARNING"] == wanted
