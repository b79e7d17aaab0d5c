import tomllib
from importlib.metadata import requires
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tests.support import SECRET_KEY
from tests.support.processes import environment
from tests.support.servers import embedded, manage

ROOT = Path(__file__).parents[2]
DECLARED = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
PINNED = [
    line
    for line in (ROOT / "requirements/runtime.txt").read_text().splitlines()
    if line[0].isalpha()
]
# psycopg then looks only for an implementation that is not installed.
WITHOUT_LIBPQ = {"PSYCOPG_IMPL": "c"}


def requirement(name, lines):
    return next(found for found in map(Requirement, lines) if found.name == name)


def test_the_range_of_redis_is_the_one_that_kombu_supports():
    assert (
        requirement("redis", DECLARED).specifier
        == requirement("redis", requires("kombu")).specifier
    )


@pytest.mark.parametrize("lines", [DECLARED, PINNED], ids=["declared", "pinned"])
@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("linux", "armv7l", False),
        ("freebsd14", "amd64", False),
        ("win32", "ARM64", False),
    ],
)
def test_psycopgs_wheel_is_required_only_where_it_exists(lines, system, machine, has_wheel):
    marker = requirement("psycopg-binary", lines).marker

    assert marker.evaluate({"sys_platform": system, "platform_machine": machine}) is has_wheel
    assert not requirement("psycopg", lines).extras


def test_sqlite_needs_no_libpq(tmp_path):
    with embedded(tmp_path, **WITHOUT_LIBPQ) as site:
        assert site.get("/").status_code == 200


def test_postgres_without_libpq_says_what_to_install():
    url = "postgres://shaka@127.0.0.1/shaka"
    env = environment(DATABASE_URL=url, SECRET_KEY=SECRET_KEY, **WITHOUT_LIBPQ)

    [line] = manage(env, "migrate", check=False).stderr.splitlines()

    assert "libpq" in line
