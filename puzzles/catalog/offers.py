"""The sizes and grades that players can choose in free play and in rooms."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from puzzles.catalog.models import DIFFICULTY_CHOICES, Pool
from puzzles.engine.board import Difficulty, Size
from puzzles.engine.errors import RecipeError
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from shakaserver.lib.sentences import sentence


@dataclass(frozen=True)
class Offer:
    """A genre's offered pools, smallest and easiest first. The desk never leaves it empty."""

    genre: Genre
    pools: dict[Kind, Pool]

    @property
    def kinds(self) -> list[Kind]:
        return list(self.pools)

    @property
    def sizes(self) -> tuple[Size, ...]:
        return tuple(self.grades_by_size)

    @property
    def grades_by_size(self) -> dict[Size, list[Difficulty]]:
        grades: dict[Size, list[Difficulty]] = {}
        for size, difficulty in self.pools:
            grades.setdefault(size, []).append(difficulty)
        return grades

    @property
    def default(self) -> Kind:
        return self.nearest(self.genre.lineup.daily)

    def pool(self, kind: Kind) -> Pool:
        if kind not in self.pools:
            raise self._refusal(kind)
        return self.pools[kind]

    def nearest(
        self, kind: Kind, size: Size | None = None, difficulty: Difficulty | None = None
    ) -> Kind:
        """The offered kind that is most like `kind`, among those of any size or grade given."""
        ideal = replace(self.genre.lineup, sizes=self.sizes).nearest(kind)
        fitting = [
            each
            for each in self.pools
            if size in (None, each.size) and difficulty in (None, each.difficulty)
        ]
        if not fitting:
            raise self._refusal(Kind(size or ideal.size, difficulty or ideal.difficulty))
        return min(
            fitting,
            key=lambda each: (
                each.size != ideal.size,
                abs(each.size.area - ideal.size.area),
                abs(each.difficulty.rank - ideal.difficulty.rank),
            ),
        )

    def _refusal(self, kind: Kind) -> RecipeError:
        names = dict(DIFFICULTY_CHOICES)
        if grades := self.grades_by_size.get(kind.size):
            message = _(
                "%(genre)s has no %(size)s %(difficulty)s puzzles on offer: "
                "that size comes in %(choices)s"
            )
            choices = [str(names[grade]) for grade in grades]
        else:
            message = _(
                "%(genre)s has no %(size)s %(difficulty)s puzzles on offer: it comes in %(choices)s"
            )
            choices = [str(size) for size in self.sizes]
        details = {
            "genre": sentence(self.genre.title),
            "size": kind.size,
            "difficulty": names[kind.difficulty],
            "choices": ", ".join(choices),
        }
        return RecipeError(message % details)


def offer_of(genre: Genre) -> Offer:
    pools = sorted(
        Pool.objects.on_offer().filter(genre=genre.name),
        key=lambda pool: (pool.size.area, pool.size, pool.kind.difficulty.rank),
    )
    return Offer(genre, {pool.kind: pool for pool in pools})
