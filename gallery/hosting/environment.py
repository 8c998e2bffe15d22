"""Reading settings from the environment. A bad one is refused in one line, without its secrets."""

import os
import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from gallery.hosting.secret_key import secret_key_in

FLAGS = dict.fromkeys(("true", "on", "ok", "y", "yes", "1"), True) | dict.fromkeys(
    ("false", "off", "n", "no", "0"), False
)
SQLITE, POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
ENCODE = "In a user name or a password, write each of / ? # [ ] % as its code, such as %2F for /."


def text(name: str) -> str:
    """As in django-environ, `$OTHER` stands for another variable, but only if there is one."""
    value = os.environ.get(name, "")
    return (os.environ.get(value[1:], value) if value.startswith("$") else value).strip()


def flag(name: str, default: bool) -> bool:
    if not (value := text(name).lower()):
        return default
    if value not in FLAGS:
        raise ImproperlyConfigured(f"{name} must be true or false, and is {value!r}.")
    return FLAGS[value]


def number(name: str, default: int) -> int:
    if not (value := text(name)):
        return default
    if not (value.isascii() and value.isdigit()):
        raise ImproperlyConfigured(f"{name} must be a whole number, and is {value!r}.")
    return int(value)


def hosts(name: str, default: str) -> list[str]:
    names = (text(name) or default).replace(",", " ").split()
    for host in names:
        if "/" in host or ":" in host.rpartition("]")[2]:
            raise ImproperlyConfigured(
                f"{name} takes host names, such as example.com or [::1], "
                f"with no scheme or port, and has {host!r}."
            )
    return names


def data_folder(default: Path) -> Path:
    folder = Path(text("FOOTHOLD_DATA") or default).expanduser().resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from None
    return folder


def unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be used ({error.strerror}). "
        "Set FOOTHOLD_DATA to a folder that this user may read and write."
    )


def secret_keys(folder: Path) -> list[str]:
    """The key that signs, and then any that a session may still be signed with."""
    given = os.environ.get("FOOTHOLD_SECRET_KEY", "")
    try:
        if not given.startswith("$"):
            return [given or secret_key_in(folder)]
        if other := os.environ.get(given[1:]):
            return [other]
        # The first release passed over such a key, and signed with the folder's own.
        return [given, secret_key_in(folder)] if (folder / "secret_key").exists() else [given]
    except OSError as error:
        raise unwritable(folder, error) from None


def database(folder: Path) -> dict[str, Any]:
    if not text("DATABASE_URL"):
        return {"ENGINE": SQLITE, "NAME": folder / "foothold.sqlite3"}
    example = "postgres://user:password@host/name or sqlite:////path/to/file"
    config = _parsed("DATABASE_URL", environ.Env.db_url_config, example)
    if config.get("ENGINE") not in (SQLITE, POSTGRESQL):
        raise ImproperlyConfigured(f"DATABASE_URL must be like {example}.")
    if config["ENGINE"] == POSTGRESQL and not (find_spec("psycopg") or find_spec("psycopg2")):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, whose driver is missing: "
            "install Foothold with its extra, as in pip install '.[postgres]'."
        )
    return config


def email() -> dict[str, Any]:
    if not text("EMAIL_URL"):
        return {"EMAIL_BACKEND": "django.core.mail.backends.console.EmailBackend"}
    return _parsed("EMAIL_URL", environ.Env.email_url_config, "smtp+tls://user:password@host:587")


def _parsed(name: str, parse: Any, example: str) -> dict[str, Any]:
    """The parsers' own errors and warnings quote the URL, so none is passed on."""
    try:
        parts = urlsplit(text(name))
        # An @ past the host means that a password was cut in two, and would be taken for names.
        rest = parts.path + parts.fragment or parts.query
        if not (":" in parts.netloc and "@" in rest):
            with warnings.catch_warnings(action="ignore"):
                return dict(parse(text(name)))
    except (ValueError, ImproperlyConfigured):
        pass
    raise ImproperlyConfigured(f"{name} must be like {example}. {ENCODE}")
