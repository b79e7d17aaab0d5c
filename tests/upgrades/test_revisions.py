import pytest

from tests.support.revisions import Revision


@pytest.mark.parametrize(
    ("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)]
)
def test_a_commit_missing_from_the_clone_skips_a_test_but_fails_ci(
    ci, outcome, monkeypatch, tmp_path
):
    monkeypatch.setenv("CI", ci)
    with pytest.raises(outcome):
        Revision("0" * 40, tmp_path)
