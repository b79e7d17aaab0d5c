"""Adds a `.env` file to the environment. A file that cannot be read in full ends the program."""

import os
from pathlib import Path

from dotenv.parser import Binding, parse_stream

from shakaserver.environment import text


def load() -> None:
    named = text("SHAKA_ENV_FILE")
    path = Path(named or ".env")
    # `Path.is_file` raises in a folder that may not be entered, as after `sudo -u`.
    if named or os.path.isfile(path):  # noqa: PTH113
        os.environ.update({name: value for name, value in _read(path).items() if not text(name)})


def _read(path: Path) -> dict[str, str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            entries = list(parse_stream(file))
    except OSError as error:
        raise SystemExit(
            f"Cannot read {path}: {error.strerror}. Mend that, or name another in SHAKA_ENV_FILE."
        ) from None
    except UnicodeError:
        raise SystemExit(f"{path} must be saved as UTF-8.") from None
    for entry in entries:
        if entry.error or (entry.key and entry.value is None):
            # The line stays out of the message, because it may hold a password.
            raise SystemExit(f"Line {_line_number(entry)} of {path} must be like NAME=VALUE.")
    return {entry.key: entry.value for entry in entries if entry.key and entry.value}


def _line_number(entry: Binding) -> int:
    """The parser counts from the blank lines above an entry."""
    source = entry.original.string
    return entry.original.line + source.removesuffix(source.lstrip()).count("\n")
