"""Finds the programs that the checks need, and fetches those that are missing."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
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
# The headless shell is the same engine without a window's parts, and takes a third less CPU.
CHROMIUM = Tool(
    (
        os.environ.get("SHAKA_CHROMIUM") or "chromium-headless-shell",
        *("chromium", "chromium-browser", "google-chrome"),
    ),
    None,
    ("chromium-headless-shell",),
    "the browser tests",
)
GETTEXT = Tool(("xgettext",), "gettext", ("gettext",), "the pseudo-locale test")
FIREFOX = Tool(("firefox-esr", "firefox"), None, ("firefox-esr",), "the tests in Firefox")
GECKODRIVER = Tool(("geckodriver",), "geckodriver", (), "the tests in Firefox")
WEBKIT = Tool(("WebKitWebDriver",), None, ("webkit2gtk-driver",), "the tests in WebKit")
XVFB = Tool(("Xvfb",), None, ("xvfb",), "the tests in WebKit")
TOOLS = [
    *(POSTGRES, REDIS, NODE, COMPOSE, CADDY, PGBOUNCER, GETTEXT),
    *(CHROMIUM, FIREFOX, GECKODRIVER, WEBKIT, XVFB),
]


def provide() -> None:
    """It runs while pip does, so this module uses only the standard library."""
    missing = find_missing()
    with ThreadPoolExecutor(1) as beside_conda:
        apt = beside_conda.submit(_from_debian, [tool for tool in missing if not tool.conda])
        for tool in missing:
            _from_conda_forge(tool)
        apt.result()
    _from_debian([tool for tool in find_missing() if tool.conda])
    if NODE not in find_missing():
        _install_node_packages()


def search_path() -> str:
    # Debian keeps Postgres's server programs, and PgBouncer, off a user's PATH.
    debian = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    folders = [*os.get_exec_path(), *map(str, debian), *map(str, FETCHED.glob("*/bin"))]
    return os.pathsep.join(dict.fromkeys(folders))


def find_missing() -> list[Tool]:
    """Puts every tool that is here on PATH, and returns the rest."""
    os.environ["PATH"] = search_path()
    return [tool for tool in TOOLS if not tool.is_installed()]


def _from_conda_forge(tool: Tool) -> None:
    manager = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if manager and tool.conda:
        print(f"Installing {tool.conda} from conda-forge into {FETCHED} ...", flush=True)
        place = ["--prefix", str(FETCHED / tool.conda)]
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([manager, "create", "--yes", "--quiet", *place, *channel, tool.conda])


def _from_debian(wanted: list[Tool]) -> None:
    packages = [tool.debian for tool in wanted if tool.debian]
    if IS_ROOT and packages and shutil.which("apt-get"):
        _apt_get("update")
        # One transaction is quicker, but fails as a whole if the distribution lacks a package.
        if not _apt_install(*chain.from_iterable(packages)) and len(packages) > 1:
            for names in packages:
                _apt_install(*names)


def _apt_install(*names: str) -> bool:
    print(f"Installing {', '.join(names)} with apt-get ...", flush=True)
    return _apt_get("install", "--no-install-recommends", *names)


def _apt_get(*words: str) -> bool:
    env = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    result = subprocess.run(["apt-get", "-qq", *words], env=env, stdout=subprocess.DEVNULL)
    return result.returncode == 0


def _install_node_packages() -> None:
    lock = (ROOT / "package-lock.json").read_bytes()
    marker = ROOT / "node_modules" / ".installed-lock"
    if not marker.exists() or marker.read_bytes() != lock:
        if subprocess.run(["npm", "ci", "--no-audit", "--no-fund", "--loglevel=error"]).returncode:
            sys.exit("`npm ci` failed. Mend the cause above and run this again.")
        marker.write_bytes(lock)


if __name__ == "__main__":
    provide()
