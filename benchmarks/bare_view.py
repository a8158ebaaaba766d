"""The baseline for move_cost.py: the hall's own server, with one view that writes one row.

Usage: bare_view.py alone|signed-in serve ...
With "alone" there is no middleware at all. With "signed-in" there is the hall's, and the view asks
who is there, as any page of Django's with accounts does.
"""

import os
import sys

from django.http import HttpResponse
from django.urls import path

from puzzlehall.cli import main
from puzzlehall.project.startup import set_up


def write_one_row(request):
    from puzzlehall.hall.models import Invitation, new_token

    assert IS_ALONE or request.user.is_authenticated
    Invitation.objects.create(digest=new_token(), role=request.POST["kind"])
    return HttpResponse("ok")


if __name__ == "__main__":
    os.environ["BARE_VIEW"] = sys.argv.pop(1)
IS_ALONE = os.environ["BARE_VIEW"] == "alone"
urlpatterns = [path("", write_one_row, name="home")]

# A spawned server process imports this file too, and so gets the same settings.
set_up()
from django.conf import settings  # noqa: E402

settings.ROOT_URLCONF = __name__
if IS_ALONE:
    settings.MIDDLEWARE = []

if __name__ == "__main__":
    from puzzlehall.hall import players

    players.invite_host = lambda: None  # It has no page for an invitation.
    main()
