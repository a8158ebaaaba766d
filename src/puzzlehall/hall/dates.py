"""Dates as each language writes them. A format is a message, so a catalog is all that it takes."""

from datetime import date

from django.utils.dateformat import format as formatted

from puzzlehall.i18n import pgettext_lazy

# These are in the letters of Django's `date` filter.
FORMATS = {
    each.message: each
    for each in (
        # Translators: j is the day, D and l the weekday (short, long), M and F the month (short,
        # long), b the short month in lower case, n its number, Y the year and H:i the time. Put a
        # backslash before any other letter, as in j \d\e F.
        pgettext_lazy("date format", "j M"),
        pgettext_lazy("date format", "j F"),
        pgettext_lazy("date format", "j M Y"),
        pgettext_lazy("date format", "j F Y"),
        pgettext_lazy("date format", "j M, H:i"),
        pgettext_lazy("date format", "D j M"),
        pgettext_lazy("date format", "D j M, H:i"),
        pgettext_lazy("date format", "l j F"),
        pgettext_lazy("date format", "l j F Y"),
    )
}


def local_date(day: date, english_format: str) -> str:
    """Writes a date in the current language's counterpart of one of FORMATS."""
    return formatted(day, str(FORMATS[english_format]))
