import re

from django.http import HttpRequest

from puzzlehall.hall.languages import all_languages
from puzzlehall.web.languages import choice_of
from puzzlehall.web.links import is_local, link_to
from puzzlehall.web.rooms import all_rooms
from puzzlehall.web.visitors import player_of


def base_template(request: HttpRequest) -> dict[str, object]:
    """Returns what the base template needs. This is a context processor."""
    section = request.resolver_match.namespace if request.resolver_match else ""
    rooms = all_rooms()
    return {
        "player": player_of(request),
        "rooms": rooms.values(),
        "room": rooms.get(section),
        "section": section,
        "languages": all_languages,
        "chosen_language": lambda: choice_of(request),
        "this_page": lambda: _address_to_return_to(request),
        "are_links_local": lambda: is_local(link_to(request, "/")),
    }


def _address_to_return_to(request: HttpRequest) -> str:
    """A page that answers a post may have no address of its own, so this is then the one before."""
    if request.method != "POST":
        return request.get_full_path()
    return re.sub(r"^https?://[^/]*", "", request.headers.get("Referer", ""))
