from django.contrib.auth.management.commands import createsuperuser

from gallery.players.names import accounts_named


class Command(createsuperuser.Command):
    """Django's own, which would make `admin` beside a visitor's `Admin`."""

    def _validate_username(
        self, username: str, verbose_field_name: str, database: str
    ) -> str | None:
        if other := accounts_named(username).using(database).first():
            return f"Error: That {verbose_field_name} is already taken, by “{other.username}”."
        complaint: str | None = super()._validate_username(  # type: ignore[misc]  # Not in stubs.
            username, verbose_field_name, database
        )
        return complaint
