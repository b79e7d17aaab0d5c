import re

from scripts.tools import ROOT


def test_a_browser_without_light_dark_gets_every_light_value():
    tokens = (ROOT / "frontend/static/css/tokens.css").read_text(encoding="utf-8")
    themed, fallback = tokens.split("@supports not")
    pairs = re.findall(r"(--[\w-]+: .*)light-dark\((#\w+),", themed)
    assert pairs
    assert [name for name, light in pairs if f"{name}{light};" not in fallback] == []
