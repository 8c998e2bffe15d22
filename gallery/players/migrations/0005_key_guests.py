"""Tie each guest to the key of the session that names them."""

import json
import zlib
from hashlib import sha256

from django.core.signing import b64_decode
from django.db import migrations


def guest_in(session_data):
    """The signature is not checked: a backup may come from a site with another secret key."""
    payload = session_data.partition(":")[0]
    try:
        data = b64_decode(payload.removeprefix(".").encode())
        return json.loads(zlib.decompress(data) if payload.startswith(".") else data).get("guest")
    except (ValueError, zlib.error):
        return None


def key_guests(apps, schema_editor):
    using = schema_editor.connection.alias
    guests = apps.get_model("players", "Player").objects.using(using).filter(user=None)
    sessions = apps.get_model("sessions", "Session").objects.using(using).order_by("expire_date")
    for key, data in sessions.values_list("session_key", "session_data").iterator():
        if guest := guest_in(data):
            guests.filter(pk=guest).update(guest_key=sha256(key.encode()).hexdigest())


class Migration(migrations.Migration):
    dependencies = [("players", "0004_guest_key"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(key_guests, migrations.RunPython.noop)]
