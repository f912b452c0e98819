"""The data folder: the embedded database, uploads, backups and the secret key."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    name = "praetorium-demo" if os.environ.get("PRAETORIUM_DEMO_FOLDER") else "praetorium"
    chosen = os.environ.get("PRAETORIUM_HOME") or user_data_path(name, appauthor=False)
    folder = Path(chosen).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(f"Cannot keep data in {folder}: {error.strerror}.") from error
    return folder


def kept_secret_key(folder: Path) -> str:
    kept = folder / "secret-key"
    if not kept.exists():
        # Written aside and then linked, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, kept)
    return kept.read_text("utf-8")


def last_address(folder: Path) -> str:
    """Where `up` last served, so that a link printed by another command leads to the same place."""
    with contextlib.suppress(FileNotFoundError):
        if kept := (folder / "address").read_text("utf-8"):
            return kept
    return "http://127.0.0.1:8000"


def keep_address(folder: Path, url: str) -> None:
    with contextlib.suppress(OSError):  # a full disk must not keep the site from starting
        (folder / "address").write_text(url, "utf-8")
