"""Tallies: a tiny third game, made as docs/contributor/extending.md says, with nothing optional.

It has no census, no file format, no lesson, no daily, no race and no default series, and its
slug ends in another game's. `settings.py` adds it to the site.
"""
