"""Finds the programs that the checks need, and fetches those that are missing."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
IS_ROOT = os.geteuid() == 0
# Postgres refuses to run as root, and the user that runs it instead may not see root's checkout.
FETCHED = Path("/var/cache/shaka-tools") if IS_ROOT else ROOT / ".tools"


class Tool(NamedTuple):
    programs: tuple[str, ...]
    conda: str | None
    debian: tuple[str, ...]
    needed_for: str

    def is_installed(self) -> bool:
        return any(shutil.which(program) for program in self.programs)


POSTGRES = Tool(
    ("initdb",), "postgresql", ("postgresql",), "the suite on Postgres (it runs on SQLite instead)"
)
REDIS = Tool(("redis-server",), "redis-server", ("redis-server",), "the tests that start Redis")
NODE = Tool(("npm",), "nodejs", ("nodejs", "npm"), "Biome, tsc and the tests that use Node or axe")
COMPOSE = Tool(("docker-compose",), "docker-compose", (), "the tests of docker-compose.yml")
CADDY = Tool(("caddy",), "caddy", ("caddy",), "the tests of the Caddyfile")
PGBOUNCER = Tool(("pgbouncer",), None, ("pgbouncer",), "the tests behind PgBouncer")
CHROMIUM = Tool(
    (os.environ.get("SHAKA_CHROMIUM") or "chromium", "chromium-browser", "google-chrome"),
    None,
    ("chromium",),
    "the browser tests",
)
GETTEXT = Tool(("xgettext",), "gettext", ("gettext",), "the pseudo-locale test")
TOOLS = [POSTGRES, REDIS, NODE, COMPOSE, CADDY, PGBOUNCER, GETTEXT, CHROMIUM]


def provide() -> list[Tool]:
    """Puts every tool that can be had on PATH, and returns the rest."""
    for fetch in (_from_conda_forge, _from_debian):
        for tool in _missing():
            fetch(tool)
    return _missing()


def search_path() -> str:
    # Debian keeps Postgres's server programs, and PgBouncer, off a user's PATH.
    debian = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    folders = [*os.get_exec_path(), *map(str, debian), *map(str, FETCHED.glob("*/bin"))]
    return os.pathsep.join(dict.fromkeys(folders))


def _missing() -> list[Tool]:
    os.environ["PATH"] = search_path()
    return [tool for tool in TOOLS if not tool.is_installed()]


def _from_conda_forge(tool: Tool) -> None:
    manager = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if manager and tool.conda:
        print(f"Installing {tool.conda} from conda-forge into {FETCHED} ...", flush=True)
        place = ["--prefix", str(FETCHED / tool.conda)]
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([manager, "create", "--yes", "--quiet", *place, *channel, tool.conda])


def _from_debian(tool: Tool) -> None:
    if IS_ROOT and tool.debian and shutil.which("apt-get"):
        print(f"Installing {' and '.join(tool.debian)} with apt-get ...", flush=True)
        env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for words in (["update"], ["install", "--no-install-recommends", *tool.debian]):
            subprocess.run(["apt-get", "-qq", *words], env=env, stdout=subprocess.DEVNULL)
