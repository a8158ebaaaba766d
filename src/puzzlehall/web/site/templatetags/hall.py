from django import template

from puzzlehall.hall import boards

register = template.Library()
register.filter("clock", boards.clock)
