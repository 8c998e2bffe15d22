"""How dailies join other pages."""

from django import template

from puzzles.thumbnails import thumbnail

register = template.Library()
register.filter("drawn", thumbnail)
