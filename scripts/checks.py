"""What `scripts/test` runs once its Python packages are installed."""

import os
import shlex
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from scripts import tools
from tests.support.services import Postgres

MANAGE = "python manage.py {} --settings tests.settings"
PYTHON_CHECKS = {
    "mypy": "mypy",
    "ruff check": "ruff check",
    "ruff format": "ruff format --check",
    "import directions": "lint-imports",
    "migrations": MANAGE.format("makemigrations --check --dry-run"),
    "API schema": MANAGE.format(f"spectacular --validate --fail-on-warn --file {os.devnull}"),
}
NODE_CHECKS = {"Biome": "npx biome ci --error-on-warnings", "tsc": "npm run --silent typecheck"}
# One more than the cores, since many tests wait for a server or a browser.
WORKERS = min(os.cpu_count() or 1, 4) + 1


def main(pytest_arguments: list[str]) -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    # The checks must never touch a developer's own database.
    os.environ.pop("DATABASE_URL", None)
    missing = tools.find_missing()
    if missing and os.environ.get("CI") == "true":
        sys.exit(f"CI skips nothing, but lacks {', '.join(tool.programs[0] for tool in missing)}.")

    checks = PYTHON_CHECKS if tools.NODE in missing else PYTHON_CHECKS | NODE_CHECKS
    with ExitStack() as stack:
        beside_pytest = ThreadPoolExecutor(1)
        stack.callback(beside_pytest.shutdown, cancel_futures=True)
        results = beside_pytest.map(_check, checks.values())
        passed = {"pytest": _pytest(pytest_arguments, on_postgres=tools.POSTGRES not in missing)}
        for name, (seconds, result) in zip(checks, results, strict=True):
            passed[name] = result.returncode == 0
            verdict = "ok" if passed[name] else f"FAILED\n$ {checks[name]}\n{result.stdout}"
            print(f"{name} ({seconds:.0f} s): {verdict}", flush=True)

    for tool in missing:
        print(f"SKIPPED for want of {tool.programs[0]}: {tool.needed_for}.")
    if failed := [name for name in passed if not passed[name]]:
        print(f"FAILED: {', '.join(failed)}.")
    return 1 if failed else 0


def _check(command: str) -> tuple[float, subprocess.CompletedProcess[str]]:
    start = time.monotonic()
    result = subprocess.run(
        shlex.split(command), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    return time.monotonic() - start, result


def _pytest(arguments: list[str], on_postgres: bool) -> bool:
    env = dict(os.environ)
    with ExitStack() as stack:
        if on_postgres:
            env["DATABASE_URL"] = stack.enter_context(Postgres()).url("postgres")
        # Whole files in their collected order: a file shares its servers, and browsers come last.
        spread = ["-n", str(WORKERS), "--dist", "loadfile", "--no-loadscope-reorder"]
        return subprocess.run(["pytest", *spread, *arguments], env=env).returncode == 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
