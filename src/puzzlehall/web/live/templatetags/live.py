from django import template

from puzzlehall.web.live import offers

register = template.Library()
register.filter("game_title", offers.title_of)
