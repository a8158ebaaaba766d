"""Filters for the courses' prose, which free play's reference shows too."""

from django import template
from django.conf import settings
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from puzzlehall.blanks import wording
from puzzlehall.blanks.course import translating
from puzzlehall.blanks.course.game import View

register = template.Library()
register.filter("paragraphs", translating.paragraphs_of)
register.filter("topic", wording.topic_title)


@register.filter
def with_code(text: str) -> SafeString:
    """Shows a text in which `backticks` mark code."""
    pieces = (
        format_html('<code translate="no">{}</code>', piece) if at % 2 else escape(piece)
        for at, piece in enumerate(text.split("`"))
    )
    return mark_safe("".join(pieces))


@register.filter
def english(html: str) -> str:
    """Marks a text that has no translation, for screen readers, on a page in another language."""
    if not html or get_language() == settings.LANGUAGE_CODE:
        return html
    return format_html('<span lang="en" dir="ltr">{}</span>', html)


@register.filter
def prose(text: str) -> str:
    """Shows a course's text in the page's language, or else in English."""
    translation = translating.translation_of(text)
    return with_code(translation) if translation else english(with_code(text))


@register.filter
def from_manual(text: str) -> str:
    """Shows a summary or a caption, which has a translation only if it is also a course's."""
    translation = translating.translation_of(text)
    return with_code(translation) if translation else english(text)


@register.filter
def prose_of(text: str, view: View) -> str:
    """Shows an exercise's words. Those that a teacher wrote stay as they are."""
    return prose(text) if view.lesson else with_code(text)


@register.filter
def language(view: View) -> SafeString:
    """Returns the attributes for an exercise's words. A teacher's may be in any language."""
    return mark_safe("" if view.lesson else 'dir="auto" translate="no"')
