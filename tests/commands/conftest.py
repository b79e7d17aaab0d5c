import io
import json
from typing import NamedTuple

import pytest
from django.core.management import load_command_class


class Run(NamedTuple):
    status: int
    out: str
    errors: list[str]

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command as the shell would, in this process."""
    monkeypatch.setattr("django.db.connections.close_all", lambda: None)

    def run_command(*args, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = 0
        try:
            load_command_class("shakaserver", args[0]).run_from_argv(["shakaserver", *args])
        except SystemExit as stop:
            status = stop.code
        out, errors = capsys.readouterr()
        return Run(status, out, errors.splitlines())

    return run_command
