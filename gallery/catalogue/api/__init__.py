"""The catalogue as read-only JSON. See docs/api.md."""
