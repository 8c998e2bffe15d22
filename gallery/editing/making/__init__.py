"""Making a puzzle of one's own, and sharing it by a link."""
