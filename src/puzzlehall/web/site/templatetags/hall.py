import re
from urllib.parse import urlsplit

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, get_language_bidi

from puzzlehall import i18n
from puzzlehall.hall import boards, dates, languages

register = template.Library()
register.filter("clock", boards.clock)
register.filter("local_date", dates.local_date, expects_localtime=True)
register.filter("grouped", i18n.number)
register.filter("percent", i18n.percent)


@register.filter
def or_current_language(chosen: str) -> str | None:
    return languages.if_offered(chosen) or get_language()


@register.simple_tag
def language_attributes() -> SafeString:
    """Returns `lang` and `dir`, for a part whose language may differ from the page's."""
    return format_html(
        'lang="{}" dir="{}"', get_language(), "rtl" if get_language_bidi() else "ltr"
    )


@register.filter
def address(url: str) -> SafeString:
    """Shows a URL that people are to type. A line may break only after a slash, dot or colon."""
    parts = urlsplit(url)
    # Given no scheme, a browser may try plain HTTP, which an HTTPS port of its own would refuse.
    # It would also search the web for a host name that has neither a dot nor a port.
    is_plain = parts.scheme == "http" or not parts.port
    shown = url.partition("://")[2] if is_plain and re.search("[.:]", parts.netloc) else url
    pieces = re.findall(r"[^/.:]*[/.:]+|[^/.:]+", shown.removesuffix("/"))
    return format_html_join(
        SafeString("<wbr>"), '<span class="unbroken" translate="no">{}</span>', zip(pieces)
    )
