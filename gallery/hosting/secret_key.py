import secrets
from pathlib import Path

from puzzles.locking import locked


def secret_key_in(folder: Path) -> str:
    """The installation's own key, made on first use and readable by its owner alone."""
    path = folder / "secret_key"
    if not _is_made(path):
        with locked(folder / "secret_key.lock"):
            if not _is_made(path):
                path.touch(mode=0o600)
                path.write_text(secrets.token_urlsafe(50))
    return path.read_text().strip()


def _is_made(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0
