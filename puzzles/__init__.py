"""The catalogue: series, their index, file formats, curation and commands."""

from solver import renames

renames.install()
