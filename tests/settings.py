"""The real settings, kept away from the developer's own data."""

import os
from pathlib import Path

# Built censuses are kept here between runs.
os.environ["FOOTHOLD_DATA"] = str(Path(__file__).parent.parent / ".test-data")

from gallery.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise a test that compiles a kernel would have the next ones refused.
WORK_SECONDS = dict.fromkeys(WORK_SECONDS, 1e9)  # noqa: F405
SENDS_MAIL = True
WHITENOISE_AUTOREFRESH = True

# On disk, as in production, so that a live server's threads each have their own connection.
if DATABASE["ENGINE"].endswith("sqlite3"):  # noqa: F405
    DATABASE["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}  # noqa: F405
DATABASE["CONN_MAX_AGE"] = 0  # noqa: F405
