from django.http import HttpRequest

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
        "are_links_local": lambda: is_local(link_to(request, "/")),
    }
