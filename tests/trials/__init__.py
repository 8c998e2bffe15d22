"""Trials of whole installations, each run as `python -m tests.trials.NAME`.

A trial starts its servers on loopback, in scratch folders, and exits non-zero at the first broken
promise. With DATABASE_URL set, it makes and drops databases of its own on that PostgreSQL server.
"""

import os

import django

# The models serve to read what a server has stored, at moments when no request is being timed.
os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "DJANGO_ALLOW_ASYNC_UNSAFE": "true"}
django.setup()
