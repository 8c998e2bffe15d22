"""Running an installation: starting, health, backups."""
