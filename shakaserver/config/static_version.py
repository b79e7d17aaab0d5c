"""One version for all static files.

It goes in their common path rather than in each name, so relative and computed imports between
modules keep working, and no browser can mix the modules of two releases.
"""

import hashlib
from pathlib import Path

import django


def static_version(*folders: Path) -> str:
    # Django's version stands for the admin's files.
    digest = hashlib.sha256(django.__version__.encode())
    for folder in folders:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:12]
