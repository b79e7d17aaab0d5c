"""The folder that holds the embedded database and the generated secret key."""

import os
import secrets
import tempfile
import time
from pathlib import Path

WRITE_SECONDS = 2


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
        key = _read_when_written(path)
    except OSError as error:
        raise _unusable(folder, error) from None
    if not key:
        raise SystemExit(f"{path} is empty. Delete it to get a new key, or set SECRET_KEY.")
    return key


def _write_once(path: Path, content: str) -> None:
    """Of processes that start together one wins. It needs no hard links, which FAT lacks."""
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        return
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
    except OSError:
        path.unlink()
        raise


def _read_when_written(path: Path) -> str:
    """The file is empty for a moment after another process has made it."""
    deadline = time.monotonic() + WRITE_SECONDS
    while not (content := path.read_text(encoding="utf-8").strip()) and time.monotonic() < deadline:
        time.sleep(0.01)
    return content


def _unusable(folder: Path, error: OSError) -> SystemExit:
    return SystemExit(
        f"Cannot use the data folder {folder}: {error.strerror}. "
        "Set SHAKA_DATA_DIR to a folder that you can write in."
    )
