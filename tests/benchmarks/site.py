"""The site of the usual data folder. Import this before anything of Django's."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "gallery.settings"
django.setup()
