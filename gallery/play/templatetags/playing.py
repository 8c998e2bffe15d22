"""What a page's scripts need to be told, beyond an attempt's own fields."""

from django import template

from gallery.play import deliveries, offline, timing

register = template.Library()
register.filter(timing.stamp)
register.filter(deliveries.account_key)
register.simple_tag(offline.release)
