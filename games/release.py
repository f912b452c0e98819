"""Tells one edition of the loggers' scripts from another, so that no open page keeps old ones."""

import hashlib
from functools import cache
from importlib.metadata import version
from pathlib import Path


@cache
def edition() -> str:
    digest = hashlib.sha256(version("praetorium").encode())
    for script in sorted(Path(__file__).with_name("static").rglob("*.js")):
        digest.update(script.read_bytes())
    return digest.hexdigest()[:12]
