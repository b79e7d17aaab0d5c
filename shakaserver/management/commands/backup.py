import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from shakaserver.ops.backups import BackupError, Counts, summary, write_backup

GZIP_SIGNATURE = b"\x1f\x8b"


class Command(BaseCommand):
    help = "Copies the whole database to a file. The service may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="the file to write, or - for standard output")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            counts = write_backup(sys.stdout.buffer) if file == "-" else _write_file(Path(file))
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        except BackupError as error:
            raise CommandError(error) from None
        self.stderr.write(summary(counts), style_func=str)


def _write_file(path: Path) -> Counts:
    """Only its owner can read the file, and a failure leaves an older one as it was."""
    if path.exists() and not _may_replace(path):
        raise BackupError(f"{path} is not a backup, so it stays as it is. Name a new file.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as destination:
            counts = write_backup(destination)
            destination.flush()
            os.fsync(destination.fileno())
        draft.replace(path)
    return counts


def _may_replace(path: Path) -> bool:
    """Someone who takes the argument for the thing to copy will name the database itself."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(GZIP_SIGNATURE)) in (b"", GZIP_SIGNATURE)
