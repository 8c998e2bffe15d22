from django import template

from gallery.daily.streaks import streak_of
from puzzles.thumbnails import thumbnail

register = template.Library()
register.simple_tag(streak_of, name="daily_streak")
register.filter("drawn", thumbnail)
