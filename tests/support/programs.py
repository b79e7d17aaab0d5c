"""Finds the programs that tests start."""

import os
import shutil

import pytest


def find_program(*names):
    """The first of `names` on PATH. Without one the test is skipped, or fails in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    reason = f"{names[0]} is not installed"
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def find_chromium():
    names = ["chromium", "chromium-browser", "google-chrome"]
    return os.environ.get("SHAKA_CHROMIUM") or find_program(*names)
