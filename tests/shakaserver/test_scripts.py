import shutil
from pathlib import Path

import pytest

from tests.support.processes import environment, run
from tests.support.programs import find_program


@pytest.mark.parametrize("script", ["run", "test"])
def test_without_a_new_enough_python_a_script_says_so_and_makes_nothing(tmp_path, script):
    scripts = shutil.copytree(Path(__file__).parents[2] / "scripts", tmp_path / "scripts")

    result = run(scripts / script, env=environment(PYTHON="false"), check=False)

    assert result.returncode == 1
    assert result.stderr.startswith("Shaka needs Python 3.11 or later")
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip), ("true", pytest.fail)])
def test_a_missing_program_skips_a_test_except_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)

    with pytest.raises(BaseException, match="absent is not installed") as raised:
        find_program("absent")

    assert raised.type is outcome.Exception
