from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from rich.console import Console
from rich.progress import Progress

from puzzles.catalog import composer
from puzzles.catalog.dailies import schedule_ahead
from puzzles.catalog.models import Pool, PoolQuerySet
from puzzles.catalog.pools import fill_one, wake
from puzzles.command import PlainCommand
from puzzles.engine.board import GRADES, Size
from puzzles.engine.recipe import Style
from puzzles.genres import genre_names


class Command(PlainCommand):
    help = "Fills the pools to their targets now, without a worker. Paused pools are left alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--genre", choices=genre_names(), help="only this genre's pools")
        parser.add_argument("--size", metavar="ROWSxCOLS", help="only pools of this size")
        parser.add_argument(
            "--difficulty", choices=[*map(str, GRADES)], help="only pools of this difficulty"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        pools = _chosen_pools(options["genre"], options["size"], options["difficulty"])
        self.fill(pools.filter(paused=False))
        schedule_ahead()
        if not (options["size"] or options["difficulty"]) and settings.POOL_STYLE == Style.COMPOSED:
            self.compose(options["genre"])
        # The coming week's dailies came out of stock.
        self.fill(pools.fillable())
        for pool in pools.with_stock():
            self.stdout.write(f"{pool}: {pool.stock} in stock of {pool.target}{_remark(pool)}")

    def compose(self, genre: str | None) -> None:
        for gap in composer.gaps():
            if genre in (None, gap.slot.genre):
                outcome = "made" if composer.fill(gap) else "left to the worker"
                self.stdout.write(f"{gap.slot.rules.title} {gap.series} of {gap.day}: {outcome}")

    def fill(self, pools: PoolQuerySet) -> None:
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
            bar = progress.add_task("", total=len(pools))
            for pool in pools:
                progress.update(bar, description=f"{pool!s:<24}")
                wake(pool)
                while fill_one(pool.pk):
                    pass
                progress.advance(bar)


def _chosen_pools(genre: str | None, size: str | None, difficulty: str | None) -> PoolQuerySet:
    wanted = {"genre": genre, "difficulty": difficulty}
    pools = Pool.objects.in_use().filter(**{name: value for name, value in wanted.items() if value})
    if size:
        pools = pools.filter(**Size.parse(size)._asdict())
    if not pools.exists():
        raise CommandError(f"no pool has the size {size}")
    return pools


def _remark(pool: Pool) -> str:
    if pool.paused:
        return ", paused"
    if pool.is_resting:
        return f", stopped because {pool.last_failure}"
    if pool.current_style != pool.chosen_style:
        return f", plain because {pool.last_failure}"
    return ""
