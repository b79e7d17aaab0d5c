import re

from scripts.tools import ROOT

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{+[\d,]+\}+)\+")


def test_no_group_is_possessive_since_python_before_3_11_5_mismatches_those():
    """Debian 12 has 3.11.2. An atomic group, `(?>(?:...)*)`, means the same and works there."""
    packages = ("accounts", "frontend", "puzzles", "shakaserver")
    sources = [path for package in packages for path in (ROOT / package).rglob("*.py")]

    assert [path for path in sources if POSSESSIVE_GROUP.search(path.read_text())] == []
