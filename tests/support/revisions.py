"""An earlier revision of Shaka, exported from git and run with today's installed packages."""

import sys
from pathlib import Path

from tests.support.processes import run
from tests.support.programs import find_program, skip_outside_ci
from tests.support.servers import Web

ROOT = Path(__file__).parents[2]


class Revision:
    """Each method takes an `env` such as `processes.environment` gives."""

    def __init__(self, commit, folder):
        """Without the commit, as in a shallow clone, the test is skipped, or fails in CI."""
        git = [find_program("git"), "-C", ROOT]
        if run(*git, "cat-file", "-e", f"{commit}^{{commit}}", env=None, check=False).returncode:
            skip_outside_ci(f"commit {commit} is not here: a clone needs `git fetch --unshallow`")
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        archive = run(*git, "archive", commit, env=None, text=False).stdout
        run("tar", "-x", "-f", "-", env=None, text=False, input=archive, cwd=self.folder)

    def python(self, env, *arguments, **options):
        """Runs Python so that `shakaserver`, `puzzles` and `tests` are the revision's."""
        return run(sys.executable, *map(str, arguments), **self._options(env), **options)

    def manage(self, env, *arguments, **options):
        return self.python(env, "-m", "shakaserver", *arguments, **options)

    def web(self, env, command="up"):
        return Web(sys.executable, "-m", "shakaserver", command, **self._options(env))

    def _options(self, env):
        return {"env": env | {"PYTHONPATH": str(self.folder)}, "cwd": self.folder}
