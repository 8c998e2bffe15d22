"""What django-environ leaves to us: refusing a bad setting in one line, without its secrets."""

import os
import re
import secrets
import warnings
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from puzzles.locking import locked

SQLITE, POSTGRESQL = "django.db.backends.sqlite3", "django.db.backends.postgresql"
ENCODE = "In a user name or a password, write each of / ? # [ ] % as its code, such as %2F for /."

env = environ.Env()


def read(name: str, cast: Callable[[str], Any], default: Any = "") -> Any:
    """A variable that is set but empty counts as unset."""
    try:
        return env(name, cast) if os.environ.get(name, "").strip() else default
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} {error}, and is {os.environ[name]!r}.") from None
    except ImproperlyConfigured as error:
        raise ImproperlyConfigured(f"{name} starts with $, so it names another. {error}.") from None


def flag(text: str) -> bool:
    """Django-environ would take a misspelt "true" for false."""
    word = text.strip().lower()
    if word not in (*env.BOOLEAN_TRUE_STRINGS, "false", "off", "n", "no", "0"):
        raise ValueError("must be true or false")
    return word in env.BOOLEAN_TRUE_STRINGS


def number(text: str) -> int:
    if not text.strip().isdecimal():
        raise ValueError("must be a whole number")
    return int(text)


def hosts(text: str) -> list[str]:
    names = text.replace(",", " ").split()
    if any("/" in host or ":" in host.rpartition("]")[2] for host in names):
        raise ValueError("takes host names, such as example.com or [::1], with no scheme or port")
    return names


def origin(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@]+/?", text.strip()):
        raise ValueError("must be like https://example.com, with no path")
    return text.strip().removesuffix("/")


def data_folder(default: Path) -> Path:
    folder: Path = read("FOOTHOLD_DATA", Path, default).expanduser().resolve()
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(folder, error) from None
    return folder


def unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be used ({error.strerror}). "
        "Set FOOTHOLD_DATA to a folder that this user may read and write."
    )


def secret_key(folder: Path) -> str:
    """The host's key, or else one that is made on first use and is readable by its owner alone."""
    if given := os.environ.get("FOOTHOLD_SECRET_KEY"):
        # A random key may well start with a $ and name no other variable.
        return os.environ.get(given[1:], given) if given.startswith("$") else given
    path = folder / "secret_key"
    try:
        if not (path.exists() and path.stat().st_size):
            with locked(folder / "secret_key.lock"):
                path.touch(mode=0o600)
                if not path.stat().st_size:
                    path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise unwritable(folder, error) from None


def database(folder: Path) -> dict[str, Any]:
    example = "postgres://user:password@host/name or sqlite:////path/to/file"
    usual = {"ENGINE": SQLITE, "NAME": folder / "foothold.sqlite3"}
    config = _url("DATABASE_URL", env.db_url_config, example) or usual
    if config["ENGINE"] not in (SQLITE, POSTGRESQL):
        raise ImproperlyConfigured(f"DATABASE_URL must be like {example}.")
    if config["ENGINE"] == POSTGRESQL and not find_spec("psycopg_pool"):
        raise ImproperlyConfigured(
            "DATABASE_URL names PostgreSQL, whose driver is missing: "
            "install Foothold with its extra, as in pip install '.[postgres]'."
        )
    return config


def mail_server() -> dict[str, Any]:
    return _url("EMAIL_URL", env.email_url_config, "smtp+tls://user:password@host:587")


def _url(name: str, parse: Callable[[str], dict[str, Any]], example: str) -> dict[str, Any]:
    """The parsers' own errors and warnings quote the URL, so none is passed on."""
    if not (url := read(name, str.strip)):
        return {}
    with suppress(ValueError, ImproperlyConfigured), warnings.catch_warnings(action="ignore"):
        parts = urlsplit(url)
        # An @ past the host means that a password was cut in two, and would be taken for names.
        is_cut = ":" in parts.netloc and "@" in (parts.path + parts.fragment or parts.query)
        if not is_cut and (config := parse(url)):
            return config
    raise ImproperlyConfigured(f"{name} must be like {example}. {ENCODE}")
