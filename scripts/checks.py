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
# The slowest goes first, so that the others run beside it.
PYTHON_CHECKS = {
    "mypy": "mypy",
    "ruff check": "ruff check",
    "ruff format": "ruff format --check",
    "import directions": "lint-imports",
    "migrations": MANAGE.format("makemigrations --check --dry-run"),
    "API schema": MANAGE.format(f"spectacular --validate --fail-on-warn --file {os.devnull}"),
}
NODE_CHECKS = {"Biome": "npx biome ci --error-on-warnings", "tsc": "npm run --silent typecheck"}
CORES = min(os.cpu_count() or 1, 4)


def main(pytest_arguments: list[str]) -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    # The checks must never touch a developer's own database.
    os.environ.pop("DATABASE_URL", None)
    missing = tools.provide()
    if missing and os.environ.get("CI") == "true":
        sys.exit(f"CI skips nothing, but lacks {', '.join(tool.programs[0] for tool in missing)}.")

    checks = PYTHON_CHECKS
    if tools.NODE not in missing:
        _install_node_packages()
        checks = checks | NODE_CHECKS
    with ThreadPoolExecutor(CORES) as threads:
        passed = dict(zip(checks, threads.map(_check, checks.items()), strict=True))
    passed["pytest"] = _pytest(pytest_arguments, on_postgres=tools.POSTGRES not in missing)

    for tool in missing:
        print(f"SKIPPED for want of {tool.programs[0]}: {tool.needed_for}.")
    if failed := [name for name in passed if not passed[name]]:
        print(f"FAILED: {', '.join(failed)}.")
    return 1 if failed else 0


def _install_node_packages() -> None:
    lock = (tools.ROOT / "package-lock.json").read_bytes()
    marker = tools.ROOT / "node_modules" / ".installed-lock"
    if not marker.exists() or marker.read_bytes() != lock:
        if subprocess.run(["npm", "ci", "--no-audit", "--no-fund", "--loglevel=error"]).returncode:
            sys.exit("`npm ci` failed. Mend the cause above and run this again.")
        marker.write_bytes(lock)


def _check(check: tuple[str, str]) -> bool:
    name, command = check
    start = time.monotonic()
    result = subprocess.run(
        shlex.split(command), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    verdict = f"FAILED\n$ {command}\n{result.stdout}" if result.returncode else "ok"
    print(f"{name} ({time.monotonic() - start:.0f} s): {verdict}", flush=True)
    return result.returncode == 0


def _pytest(arguments: list[str], on_postgres: bool) -> bool:
    with ExitStack() as stack:
        if on_postgres:
            os.environ["DATABASE_URL"] = stack.enter_context(Postgres()).url("postgres")
        # Whole files in their collected order: a file shares its servers, and browsers come last.
        spread = ["-n", str(CORES), "--dist", "loadfile", "--no-loadscope-reorder"]
        return subprocess.run(["pytest", *spread, *arguments]).returncode == 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
