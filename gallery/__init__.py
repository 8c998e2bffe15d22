"""The site: settings, URLs, and one sub-package for each thing that a visitor can do."""

from solver import renames

renames.install()
