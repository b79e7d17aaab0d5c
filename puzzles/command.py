"""A base for management commands that people and scripts feed with their own input."""

import os
import signal
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from puzzles.engine.errors import PuzzleError
from puzzles.formats.entries import plain_text

MAX_COMPLAINT = 500
FAILED, BAD_USAGE, SIGNALLED = 1, 2, 128


class PlainCommand(BaseCommand):
    """Reports each fault as one line on standard error, with no usage text and no traceback.

    Raise PuzzleError or CommandError to stop, or `complain` to carry on and fail at the end.
    """

    suppressed_base_arguments = {"--version", "--settings", "--pythonpath", "--verbosity"}
    _in_shell = False
    _has_complained = False

    def complain(self, message: object) -> None:
        self._has_complained = True
        self.stderr.write(f"error: {plain_text(str(message), MAX_COMPLAINT)}")

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        # This makes the parser raise CommandError where it would print its usage.
        parser.called_from_command_line = False
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        self._in_shell = True
        try:
            super().run_from_argv(argv)
        except CommandError as error:
            self.complain(str(error).removeprefix("Error: "))
            sys.exit(BAD_USAGE)
        except KeyboardInterrupt:
            sys.exit(SIGNALLED + signal.SIGINT)
        except OSError as error:
            # Python flushes the output again as it exits, and would report the same failure.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            if not isinstance(error, BrokenPipeError):
                self.complain(error)
            sys.exit(FAILED)

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            super().execute(*args, **options)
        except (PuzzleError, CommandError) as error:
            if not self._in_shell:
                raise CommandError(str(error)) from error
            self.complain(error)
        self.stdout.flush()
        if self._has_complained and self._in_shell:
            sys.exit(FAILED)
        if self._has_complained:
            raise CommandError("some of the input could not be used")
