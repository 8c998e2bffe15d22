"""The real settings, kept away from the developer's own data."""

import os
from pathlib import Path

from django.conf import global_settings

# Built censuses are kept here between runs.
os.environ["FOOTHOLD_DATA"] = str(Path(__file__).parent.parent / ".test-data")

from gallery.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise a test that compiles a kernel would have the next ones refused.
WORK_SECONDS = dict.fromkeys(WORK_SECONDS, 1e9)  # noqa: F405
SENDS_MAIL = True
# Static files come from the source as they are. The trials see them hashed.
STORAGES = global_settings.STORAGES
WHITENOISE_AUTOREFRESH = WHITENOISE_USE_FINDERS = True
HUEY = {"name": "tests", "huey_class": "huey.MemoryHuey", "immediate": False}

# On disk, as in production, so that a live server's threads each have their own connection.
if DATABASE["ENGINE"].endswith("sqlite3"):  # noqa: F405
    DATABASE["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # noqa: F405
    DATABASE["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405
