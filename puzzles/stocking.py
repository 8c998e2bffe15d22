"""The default catalogue, and building what is missing of it."""

from django.dispatch import Signal

stocked = Signal()
"""Sent at the end of every `stock`, when the whole default catalogue exists."""
