from django import template

from puzzlehall.hall.live import games

register = template.Library()
register.filter("game_title", games.title_of)
