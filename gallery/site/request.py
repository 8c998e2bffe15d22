"""What every view's module needs: a typed request, and the parts of a URL."""

from django import http
from django.urls import register_converter
from django.urls.converters import IntConverter, StringConverter
from django_htmx.middleware import HtmxDetails

from solver.games import GAMES


class Request(http.HttpRequest):
    htmx: HtmxDetails


class GameConverter(StringConverter):
    regex = f"(?:{'|'.join(GAMES)})"


class SeriesConverter(StringConverter):
    regex = GameConverter.regex + "/(?:[0-9]{1,3}x[0-9]{1,3}(?:-[0-9]{1,5})?|pictures)"


class NumberConverter(IntConverter):
    """A puzzle's number in a URL, short enough for any database's integers."""

    regex = "[0-9]{1,9}"


register_converter(GameConverter, "game")
register_converter(SeriesConverter, "series")
register_converter(NumberConverter, "number")
