"""Links that leave the browser: in text to share, on a card, or in a QR code."""

import ipaddress
from functools import lru_cache
from urllib.parse import urljoin, urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString


def link_to(request: HttpRequest, path: str) -> str:
    """Returns the absolute URL of a path, at an address that other devices can reach if any."""
    if settings.SITE.origin:
        return f"{settings.SITE.origin}{path}"
    own = request.build_absolute_uri(path)
    return urljoin(settings.LAN_URL, path) if settings.LAN_URL and is_local(own) else own


def is_local(url: str) -> bool:
    """Returns whether a URL works only on the machine that opens it."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified


@lru_cache(64)  # A projector asks for the same one every few seconds.
def qr_code(url: str) -> SafeString:
    """Returns a QR code as inline SVG. It is always dark on white, which every camera reads."""
    import segno

    code = segno.make(url, micro=False, mask=2)  # Trying all eight masks takes five times as long.
    return SafeString(code.svg_inline(light="#fff", border=3, omitsize=True, svgclass="qr"))
