import pytest
from django.core.management import CommandError, call_command

from puzzles.catalog.models import Daily, Pool, Puzzle

pytestmark = pytest.mark.django_db


def test_fill_pools_fills_the_chosen_pools_and_schedules_dailies(capsys):
    Pool.objects.update(target=3)
    Pool.objects.filter(difficulty="hard").update(paused=True)

    call_command("fill_pools", "--genre=tapa", "--size=8x8")

    assert capsys.readouterr().out.splitlines()[::2] == [
        "Tapa 8×8 easy: 3 in stock of 3",
        "Tapa 8×8 hard: 0 in stock of 3, paused",
    ]
    assert Daily.objects.count() >= 3
    assert Puzzle.objects.in_stock().filter(difficulty="medium").count() >= 3
    assert set(Puzzle.objects.values_list("genre", "rows")) == {("tapa", 8)}


@pytest.mark.parametrize(("size", "cause"), [("big", "ROWSxCOLS"), ("4x4", "no pool has the size")])
def test_a_size_without_a_pool_is_refused(size, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("fill_pools", f"--size={size}")
