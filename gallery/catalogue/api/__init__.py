"""The catalogue as read-only JSON. See docs/researcher/api.md."""
