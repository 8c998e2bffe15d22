"""What a game's page needs beyond its attempt's own fields."""

from django import template

from gallery.play import timing

register = template.Library()
register.filter(timing.stamp)
