"""The web app manifest, with which the hall can be added to a phone's home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_cookie

from puzzlehall.i18n import gettext as _

_PAPER = "#f7f5f0"  # This is --paper in tokens.css.
_ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable"))


@require_safe
@cache_control(private=True, max_age=60 * 60)  # Some browsers ask for it with every page.
@vary_on_cookie
def manifest(request: HttpRequest) -> JsonResponse:
    home = reverse("home")
    shortcuts = {
        "daily:index": _("Today's puzzles"),
        "live:join": _("Join a live game"),
        "classes:index": _("Classes"),
    }
    fields = {
        "id": home,
        "start_url": home,
        "scope": home,
        "name": "Puzzlehall",
        "description": _("Maths and code puzzles"),
        "lang": translation.get_language(),
        "dir": "rtl" if translation.get_language_bidi() else "ltr",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": [
            {
                "src": static(f"site/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in _ICONS
        ],
        "shortcuts": [{"name": name, "url": reverse(route)} for route, name in shortcuts.items()],
    }
    return JsonResponse(fields, content_type="application/manifest+json")
