"""Finds the programs that tests start."""

import os
import shutil

import pytest

from scripts.tools import CHROMIUM, search_path


def find_program(*names):
    """The first of `names` to be had. Without one the test is skipped, or fails in CI."""
    for name in names:
        if path := shutil.which(name, path=search_path()):
            return path
    return skip_outside_ci(f"{names[0]} is not installed")


def skip_outside_ci(reason):
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)


def find_chromium():
    return os.environ.get("SHAKA_CHROMIUM") or find_program(*CHROMIUM.programs)
