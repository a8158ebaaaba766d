from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def prose(text: object) -> SafeString:
    """Shows a lesson's text, in which `backticks` mark code."""
    return render_to_string("learn/prose.html", {"pieces": str(text).split("`")})


@register.filter
def paragraphs(text: str) -> list[str]:
    return text.strip().split("\n\n")
