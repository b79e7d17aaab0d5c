"""The folder that holds the embedded database and the generated secret key."""

import os
import secrets
import tempfile
from pathlib import Path


def prepare(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unusable(folder, error) from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            _write_once(prepare(folder) / path.name, secrets.token_urlsafe(50))
        key = path.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise _unusable(folder, error) from None
    if not key:
        raise SystemExit(f"{path} is empty. Delete it to get a new key, or set SECRET_KEY.")
    return key


def _write_once(path: Path, content: str) -> None:
    """Of processes that start together one wins, and none can read half a file."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, encoding="utf-8") as draft:
        draft.write(content)
        draft.flush()
        os.fsync(draft.fileno())
        try:
            os.link(draft.name, path)
        except FileExistsError:
            return


def _unusable(folder: Path, error: OSError) -> SystemExit:
    return SystemExit(
        f"Cannot use the data folder {folder}: {error.strerror}. "
        "Set SHAKA_DATA_DIR to a folder that you can write in."
    )
