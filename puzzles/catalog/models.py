import datetime
import secrets
from typing import Any, NamedTuple, Self

from django.conf import settings
from django.db import models
from django.db.models import Count, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone, translation
from django.utils.dates import WEEKDAYS
from django.utils.translation import pgettext_lazy

from puzzles.catalog.clock import day_end, today
from puzzles.catalog.messages import load_message
from puzzles.catalog.series import Series
from puzzles.engine.board import GRADES, Difficulty, Grid, Marks, Size, as_grid
from puzzles.engine.genre import Genre, composer_of
from puzzles.engine.guide import Kind
from puzzles.engine.messages import render
from puzzles.engine.reasoning import GradedPuzzle, Grading
from puzzles.engine.recipe import Style
from puzzles.genres import all_genres, get_genre

DIFFICULTY_CHOICES = [
    (Difficulty.EASY.value, pgettext_lazy("difficulty", "easy")),
    (Difficulty.MEDIUM.value, pgettext_lazy("difficulty", "medium")),
    (Difficulty.HARD.value, pgettext_lazy("difficulty", "hard")),
    (Difficulty.EXPERT.value, pgettext_lazy("difficulty", "expert")),
]

STYLE_CHOICES = [(style.value, style.value) for style in Style]

DEFAULT_TARGET = 20
BIG_TARGET = 2
# Composing a big board can outlast a worker's turn, so a curator has to ask for that.
BIG_POOL: dict[str, Any] = {"target": BIG_TARGET, "style": Style.PLAIN.value}
PLAIN_VERSION = 1

HINTS_VERSION = 1
"""Raise it when a change to hints alters solve paths, and workers walk every puzzle's again."""


def new_share_code() -> str:
    return secrets.token_hex(8)


def generator_version(genre: Genre, style: str) -> int:
    composer = composer_of(genre)
    return composer.version if composer and style == Style.COMPOSED else PLAIN_VERSION


class OfKind(models.Model):
    """The genre, size and difficulty that pools, puzzles and rooms all have."""

    genre = models.CharField(max_length=32)
    rows = models.PositiveSmallIntegerField()
    cols = models.PositiveSmallIntegerField()
    difficulty = models.CharField(max_length=8, choices=DIFFICULTY_CHOICES)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.rules.title} {self.size.label} {self.difficulty}"

    @property
    def rules(self) -> Genre:
        return get_genre(self.genre)

    @property
    def size(self) -> Size:
        return Size(self.rows, self.cols)

    @property
    def kind(self) -> Kind:
        return Kind(self.size, Difficulty(self.difficulty))


class PoolQuerySet(models.QuerySet["Pool"]):
    def create_missing(self) -> None:
        pools = [
            Pool(genre=genre.name, **size._asdict(), difficulty=difficulty, **terms)
            for genre in all_genres()
            for sizes, terms in ((genre.lineup.sizes, {}), (genre.lineup.big_sizes, BIG_POOL))
            for size in sizes
            for difficulty in GRADES
        ]
        self.bulk_create(pools, ignore_conflicts=True)

    def of_kind(self, genre: Genre, kind: Kind) -> Self:
        rows, cols = kind.size
        return self.filter(genre=genre.name, rows=rows, cols=cols, difficulty=kind.difficulty)

    def ensure(self, genre: Genre, kind: Kind, **fields: Any) -> "Pool":
        """The pool of a kind. A new one is not offered, unless `fields` say so."""
        key = {"genre": genre.name, **kind.size._asdict(), "difficulty": kind.difficulty}
        terms = BIG_POOL if Pool(**key).is_big else {}
        return self.get_or_create(**key, defaults={"offered": False} | terms | fields)[0]

    def with_stock(self) -> Self:
        counts = Puzzle.objects.in_stock().filter(pool=OuterRef("pk")).values("pool")
        return self.annotate(stock=Coalesce(Subquery(counts.annotate(n=Count("*")).values("n")), 0))

    def fillable(self) -> Self:
        return self.in_use().filter(paused=False).exclude(resting_until__gt=timezone.now())

    def in_use(self) -> Self:
        return self.filter(retired=False)

    def on_offer(self) -> Self:
        return self.in_use().filter(offered=True)


class Pool(OfKind):
    """The supply of one kind of puzzle.

    Its stock is the puzzles that nobody has been given yet. Keeping that at the target makes a
    pool grow exactly as fast as its keenest player uses it.
    """

    target = models.PositiveIntegerField(
        default=DEFAULT_TARGET, help_text="How many unplayed puzzles to keep in stock."
    )
    paused = models.BooleanField(
        default=False, help_text="A paused pool is not filled, but still serves what it has."
    )
    offered = models.BooleanField(
        default=True, db_default=True, help_text="Players can choose it in free play and in rooms."
    )
    retired = models.BooleanField(
        default=False,
        db_default=False,
        help_text="A retired pool is neither filled nor offered, and keeps its puzzles.",
    )
    needs_approval = models.BooleanField(
        default=False, help_text="New puzzles wait in the review queue before they are served."
    )
    style = models.CharField(
        max_length=16,
        choices=STYLE_CHOICES,
        blank=True,
        help_text="The style of new puzzles. A size that cannot be composed is always plain.",
    )

    claimed_until = models.DateTimeField(null=True, editable=False)
    wanted_at = models.DateTimeField(null=True, editable=False)
    wanted_technique = models.CharField(max_length=32, blank=True, editable=False)
    wanted_count = models.PositiveSmallIntegerField(default=0, db_default=0, editable=False)

    misses_in_a_row = models.PositiveIntegerField(default=0, editable=False)
    rests_in_a_row = models.PositiveIntegerField(default=0, editable=False)
    resting_until = models.DateTimeField(null=True, editable=False)
    plain_until = models.DateTimeField(null=True, editable=False)
    last_failure = models.TextField(blank=True, editable=False)
    last_failure_at = models.DateTimeField(null=True, editable=False)

    generated = models.PositiveIntegerField(default=0, editable=False)
    generation_seconds = models.FloatField(default=0, editable=False)

    objects = PoolQuerySet.as_manager()

    stock: int  # Set by `with_stock`.

    class Meta:
        ordering = ["genre", "rows", "cols", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["genre", "rows", "cols", "difficulty"], name="one_pool_per_kind"
            )
        ]

    @property
    def is_resting(self) -> bool:
        return self.resting_until is not None and self.resting_until > timezone.now()

    @property
    def chosen_style(self) -> Style:
        """The curator's choice or else the site's, as far as the genre can make it."""
        composer = composer_of(self.rules)
        can_compose = composer and all(side in composer.sides for side in self.size)
        return Style(self.style or settings.POOL_STYLE) if can_compose else Style.PLAIN

    @property
    def current_style(self) -> Style:
        """The style that it stocks now, which is plain for a while after composing has failed."""
        has_failed = self.plain_until is not None and self.plain_until > timezone.now()
        return Style.PLAIN if has_failed else self.chosen_style

    @property
    def can_grow(self) -> bool:
        """Whether a waiting player can expect a new puzzle within seconds."""
        is_stopped = self.paused or self.retired or self.needs_approval or self.is_resting
        return self.target > 0 and not is_stopped

    @property
    def is_big(self) -> bool:
        """Whether its boards are larger than all of the genre's ordinary sizes."""
        return self.size.area > max(size.area for size in self.rules.lineup.sizes)

    @property
    def mean_generation_seconds(self) -> float | None:
        return self.generation_seconds / self.generated if self.generated else None


class Collection(models.Model):
    """A named set of imported puzzles that players browse."""

    name = models.CharField(max_length=100, unique=True)
    slug = models.SlugField(max_length=100, unique=True, allow_unicode=True)
    description = models.TextField(blank=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class PuzzleStatus(models.TextChoices):
    PENDING = "pending", "awaiting review"
    LIVE = "live", "live"
    REJECTED = "rejected", "rejected"
    RETIRED = "retired", "retired"


class PuzzleSource(models.TextChoices):
    GENERATED = "generated", "generated"
    IMPORTED = "imported", "imported"
    PLAYER = "player", "brought by a player"
    SETTER = "setter", "accepted from a setter"


# In a composed pool, these plain boards only serve until there are composed ones.
STAND_INS = Q(style=Style.PLAIN.value, status=PuzzleStatus.LIVE)


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def in_stock(self) -> Self:
        # Once approval is dropped, what still waits for it must not keep the pool from filling.
        awaited = Q(status=PuzzleStatus.PENDING, pool__needs_approval=True)
        return self.filter(Q(status=PuzzleStatus.LIVE) | awaited, drawn_at=None)

    def stand_ins(self) -> Self:
        return self.filter(STAND_INS)

    def without_stand_ins(self) -> Self:
        return self.exclude(STAND_INS)

    def secret(self) -> Self:
        """Those with the solution of a daily, a race or a contest that is not over."""
        return self.filter(solution_fingerprint__in=_secret_solutions())

    def servable(self) -> Self:
        live = self.filter(status=PuzzleStatus.LIVE)
        return live.exclude(solution_fingerprint__in=_secret_solutions())

    def using_technique(self, technique: str | None) -> Self:
        # SQLite has no JSON containment, and the quoted name in the text is as exact.
        return self.filter(techniques__icontains=f'"{technique}"') if technique else self

    def showing_pattern(self, pattern: str) -> Self:
        return self.filter(patterns__icontains=f'"{pattern}"')


class Caption(NamedTuple):
    """The share code, title and credit under which a player meets a puzzle."""

    code: str
    title: str
    credit: str


class Puzzle(OfKind):
    """A puzzle with exactly one solution."""

    grid = models.JSONField(editable=False)
    solution = models.JSONField(editable=False)
    fingerprint = models.CharField(max_length=32, unique=True, editable=False)
    solution_fingerprint = models.CharField(max_length=32, db_index=True, editable=False)
    code = models.CharField(max_length=16, unique=True, default=new_share_code, editable=False)

    techniques = models.JSONField(default=list, editable=False)
    patterns = models.JSONField(default=list, editable=False)
    hints_version = models.PositiveSmallIntegerField(default=0, editable=False)
    effort = models.FloatField(editable=False)

    source = models.CharField(max_length=16, choices=PuzzleSource)
    seed = models.CharField(max_length=64, blank=True, editable=False)
    seed_technique = models.CharField(max_length=32, blank=True, editable=False)
    seed_options = models.JSONField(null=True, editable=False)
    style = models.CharField(max_length=16, choices=STYLE_CHOICES, blank=True, editable=False)
    generator_version = models.PositiveSmallIntegerField(null=True, editable=False)
    idea = models.JSONField(null=True, editable=False)
    title = models.CharField(max_length=200, blank=True)
    credit = models.CharField(max_length=500, blank=True)

    status = models.CharField(max_length=16, choices=PuzzleStatus, default=PuzzleStatus.LIVE)
    keeps_link = models.BooleanField(
        default=False,
        editable=False,
        help_text="It was shared before it came to await approval, so its links still open.",
    )
    pool = models.ForeignKey(
        Pool, models.PROTECT, null=True, blank=True, related_name="puzzles", db_index=False
    )
    collection = models.ForeignKey(
        Collection, models.SET_NULL, null=True, blank=True, related_name="puzzles"
    )

    created_at = models.DateTimeField(default=timezone.now, editable=False)
    drawn_at = models.DateTimeField("first given out", null=True, editable=False)
    held_until = models.DateTimeField(null=True, editable=False)
    disclosed = models.BooleanField(
        default=False,
        editable=False,
        help_text="Drills or worksheets show its solution, so it is never a daily or a race.",
    )

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["pool", "status", "id"], name="puzzle_serving_order"),
            models.Index(
                fields=["pool", "status", "id"], condition=Q(drawn_at=None), name="puzzle_stock"
            ),
            models.Index(
                fields=["held_until"], condition=Q(held_until__isnull=False), name="puzzle_held"
            ),
            models.Index(fields=["id"], condition=Q(status="pending"), name="puzzle_pending"),
            models.Index(fields=["hints_version", "id"], name="puzzle_hints_version"),
        ]

    def __str__(self) -> str:
        return self.title or f"{super().__str__()}, no. {self.pk}"

    @property
    def clues(self) -> Grid:
        """The grid as the engine takes it."""
        return as_grid(self.grid)

    @property
    def answer(self) -> Marks:
        """The solution as the engine takes it."""
        return tuple(self.solution)

    @property
    def graded(self) -> GradedPuzzle:
        """The whole puzzle as the engine takes it."""
        grading = Grading(Difficulty(self.difficulty), tuple(self.techniques), self.effort)
        return GradedPuzzle(self.clues, self.answer, grading, load_message(self.idea) or "")

    @property
    def idea_text(self) -> str:
        """What a composed board is built round, in the reader's language, if that has a name."""
        return render(load_message(self.idea) or "", translation)

    @property
    def opens_by_link(self) -> bool:
        is_pending = self.status == PuzzleStatus.PENDING
        return self.status == PuzzleStatus.LIVE or (is_pending and self.keeps_link)

    def caption(self, link: "ShareLink | None") -> Caption:
        """A player's words show only where the catalog has none of its own."""
        if link is None:
            return Caption(self.code, self.title, self.credit)
        return Caption(link.code, self.title or link.title, self.credit or link.credit)


class ShareLink(models.Model):
    """A further share code for a puzzle, with the title and credit that a player brought."""

    code = models.CharField(max_length=16, unique=True, default=new_share_code, editable=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="links", editable=False)
    title = models.CharField(max_length=200, blank=True)
    credit = models.CharField(max_length=500, blank=True)
    withdrawn = models.BooleanField(
        default=False, db_default=False, editable=False, help_text="Its setter has closed it."
    )

    def __str__(self) -> str:
        return f"Link {self.code} to puzzle {self.puzzle_id}"


class DailyQuerySet(models.QuerySet["Daily"]):
    def of_series(self, genre: Genre, series: Series = Series.DAILY) -> Self:
        return self.filter(genre=genre.name, series=series)

    def running_on(self, genre: Genre, day: datetime.date, series: Series = Series.DAILY) -> Self:
        return self.of_series(genre, series).filter(date=series.first_day(day))

    def not_over(self) -> Self:
        """Those that are running or still to come."""
        day = today()
        giants = Q(series=Series.GIANT, date__gte=Series.GIANT.first_day(day))
        return self.filter(Q(date__gte=day) | giants)


class Daily(models.Model):
    """The puzzle of one genre and series, from its date to its last day."""

    genre = models.CharField(max_length=32)
    date = models.DateField()
    puzzle = models.OneToOneField(Puzzle, models.PROTECT, related_name="daily")
    pinned = models.BooleanField(default=False, help_text="A curator chose this puzzle.")
    series = models.CharField(max_length=16, choices=Series, default=Series.DAILY)

    objects = DailyQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [
            models.UniqueConstraint(fields=["genre", "series", "date"], name="one_daily_a_series")
        ]
        indexes = [models.Index(fields=["date"], name="daily_date")]

    def __str__(self) -> str:
        return f"{get_genre(self.genre).title} {self.series} of {self.date}"

    @property
    def last_day(self) -> datetime.date:
        return Series(self.series).last_day(self.date)

    @property
    def ends_at(self) -> datetime.datetime:
        return day_end(self.last_day)

    @property
    def is_over(self) -> bool:
        return self.last_day < today()


class SlotQuerySet(models.QuerySet["Slot"]):
    def create_missing(self) -> None:
        slots = [
            Slot(
                genre=genre.name, series=series, weekday=weekday, difficulty=grade, **size._asdict()
            )
            for genre in all_genres()
            for series in Series
            for weekday, (size, grade) in enumerate(series.default_kinds(genre))
        ]
        self.bulk_create(slots, ignore_conflicts=True)

    def running_on(self, genre: Genre, day: datetime.date, series: Series = Series.DAILY) -> Self:
        return self.filter(genre=genre.name, series=series, weekday=series.first_day(day).weekday())


class Slot(OfKind):
    """The kind of puzzle that a series takes on one weekday. A giant has only Monday's.

    A change applies to the days that have no puzzle yet.
    """

    series = models.CharField(max_length=16, choices=Series)
    weekday = models.PositiveSmallIntegerField(choices=WEEKDAYS)

    wanted_at = models.DateTimeField(null=True, editable=False)
    claimed_until = models.DateTimeField(null=True, editable=False)

    objects = SlotQuerySet.as_manager()

    class Meta:
        ordering = ["genre", "series", "weekday"]
        constraints = [
            models.UniqueConstraint(
                fields=["genre", "series", "weekday"], name="one_slot_a_weekday"
            )
        ]

    def __str__(self) -> str:
        return f"{self.rules.title} {self.series} on {self.get_weekday_display()}"


def _secret_solutions() -> models.QuerySet[Any, Any]:
    dailies = Daily.objects.not_over().values("puzzle__solution_fingerprint")
    held = Puzzle.objects.filter(held_until__gt=timezone.now()).values("solution_fingerprint")
    return dailies.union(held, all=True)


class JobStart(models.Model):
    """A worker's job that has begun and not ended. See `puzzles.catalog.crashes`."""

    job = models.CharField(primary_key=True, max_length=100)
    starts = models.PositiveSmallIntegerField(default=1)
    started_at = models.DateTimeField(default=timezone.now)
    set_aside = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.job
