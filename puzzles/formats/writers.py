"""Exports. Each writer makes one line of a puzzle, which the reader turns back into the same."""

import json
from collections.abc import Callable, Mapping
from urllib.parse import quote, urlencode

from puzzles.formats.entries import RECORD_KEY, Entry
from puzzles.formats.links import write_url


def write_link_line(entry: Entry) -> str:
    """The title and the credit go in the fragment, which puzz.link ignores."""
    url = write_url(entry.genre, entry.grid)
    fragment = urlencode(_labels(entry), quote_via=quote)
    return f"{url}#{fragment}" if fragment else url


def write_json_line(entry: Entry) -> str:
    url = write_url(entry.genre, entry.grid)
    fields = {"genre": entry.genre.name, "grid": entry.grid, **_labels(entry), "url": url}
    return json.dumps(fields | ({RECORD_KEY: json.loads(entry.record)} if entry.record else {}))


def _labels(entry: Entry) -> dict[str, str]:
    labels = {"title": entry.title, "credit": entry.credit}
    return {name: text for name, text in labels.items() if text}


WRITERS: Mapping[str, Callable[[Entry], str]] = {"url": write_link_line, "jsonl": write_json_line}
