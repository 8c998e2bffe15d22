"""The site. Each part is one thing that a visitor or a host does: see docs/architecture.md."""
