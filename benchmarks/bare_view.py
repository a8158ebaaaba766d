"""The baseline for move_cost.py: the hall's own server, with one view that writes one row.

Usage: bare_view.py alone|signed-in serve ...
With "alone" there is no middleware at all. With "signed-in" there is the hall's, and the view asks
who is there, as any page of Django's with accounts does.
"""

import sys

from django.http import HttpResponse
from django.urls import path

from puzzlehall.cli import main
from puzzlehall.web.startup import set_up


def write_one_row(request):
    from puzzlehall.hall.models import Invitation, new_token

    assert IS_ALONE or request.user.is_authenticated
    Invitation.objects.create(digest=new_token(), role=request.POST["kind"])
    return HttpResponse("ok")


IS_ALONE = sys.argv.pop(1) == "alone"
urlpatterns = [path("", write_one_row, name="home")]

if __name__ == "__main__":
    set_up()
    from django.conf import settings

    from puzzlehall.hall import players

    players.invite_host = lambda: None  # it has no page for one
    settings.ROOT_URLCONF = "__main__"
    if IS_ALONE:
        settings.MIDDLEWARE = []
    main()
