"""The frame of every page, and what every request passes through."""
