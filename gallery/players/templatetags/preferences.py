import json

from django import template
from django.template import Context

from gallery.players.identity import player_of
from gallery.players.preferences import DEFAULTS, SettingsForm

register = template.Library()


@register.simple_tag(takes_context=True)
def known_settings(context: Context) -> str:
    """What settings.js starts from. `kept` is null where the server would keep nothing."""
    kept = None
    if hasattr(request := context.get("request"), "user") and request:
        player = player_of(request)
        kept = player.settings if player else {} if request.user.is_authenticated else None
    return json.dumps({"defaults": DEFAULTS, "kept": kept}, separators=(",", ":"))


@register.inclusion_tag("players/_settings.html")
def settings_form() -> dict[str, SettingsForm]:
    return {"form": SettingsForm()}
