"""Lead a player through a reason: one idea to a slide, each with its picture."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from puzzles.engine.drawing import Drawing, Role
from puzzles.engine.flow import LONGEST_WALKTHROUGH
from puzzles.engine.messages import place
from puzzles.engine.reasoning import Slide
from puzzles.genres.shakashaka.guide import NAME_OF
from puzzles.genres.shakashaka.hints import sentences
from puzzles.genres.shakashaka.hints.reasons import AT_A_GLANCE, Idea, Reason, bends
from puzzles.genres.shakashaka.hints.rectangles import Rectangle
from puzzles.genres.shakashaka.hints.search import Search
from puzzles.genres.shakashaka.hints.sentences import Words
from puzzles.genres.shakashaka.hints.sketches import Sketch
from puzzles.genres.shakashaka.hints.steps import number_of
from puzzles.genres.shakashaka.state.options import (
    BLACK,
    IS_OPEN,
    MARK_OF,
    OPTIONS_OF,
    SPLIT,
    TRIANGLE,
    TURNS,
    UNDECIDED,
    WHITE,
    turned,
)
from puzzles.genres.shakashaka.techniques.points import ENDS, PLACES, WHITE_AT

FAILS = Role.FAILS

_RULINGS = (Idea.NO_ROOM, Idea.OVERGROWN, Idea.DEAD_END, Idea.BEND, Idea.PASSING)
"""The ideas that rule out one mark, and so do not show what they are for."""


class Edge(NamedTuple):
    """The cells at one end of a slanted edge, as in `End`."""

    cell: int
    triangle: int
    beside: int
    turn: int
    beyond: int


class BareBend(NamedTuple):
    """An L without its failing fixes, which serves if the first `asides` are all shown."""

    slide: int
    asides: int
    words: Words
    drawing: Drawing


def edge_of(reason: Reason) -> Edge:
    """The end of the edge that a finding follows or finds blocked."""
    assert reason.finding
    _, cell, pruned, facts, quad, _ = reason.finding
    if reason.finding.technique == "blocked-side":
        start, triangle = cell, pruned
    else:
        start, triangle = facts[0][0], UNDECIDED & ~facts[0][1]
    end = next(e for e in ENDS if (quad[e.place], e.triangle) == (start, triangle))
    return Edge(start, triangle, quad[end.beside], end.turn, quad[end.beyond])


def _past(reason: Reason, skipped: list[Reason]) -> tuple[Reason, ...]:
    return reason.needs if reason in skipped else (reason,)


class Walkthrough:
    """The slides for one mark. Under a supposition, `ghosts` holds the marks that have followed."""

    def __init__(self, search: Search, final: Reason, is_group: bool) -> None:
        self.lattice, self.numbers = search.lattice, search.clues.numbers
        self.board, self.plain = search.board.options, search.plain
        self.final, self.is_group = final, is_group
        self.slides: list[Slide] = []
        self.ghosts: dict[int, int] = {}
        self.supposed: Reason | None = None
        self.told: set[Reason] = set()
        self.latest: Reason | None = None
        self._first = final
        # The cells of the edge that the latest slide follows, while there are `_run` slides.
        self._along: list[int] = []
        self._run = 0
        # Close-ups of what a slide already shows, each with the index that it would go before.
        self._asides: list[tuple[int, Slide]] = []
        self._bare_bends: list[BareBend] = []
        self._tell(final)
        self._add_asides()

    def _add_asides(self) -> None:
        """Slow down as far as a short walkthrough has slides to spare."""
        asides = self._asides[: max(LONGEST_WALKTHROUGH - len(self.slides), 0)]
        for index, needed, (caption, text), drawing in self._bare_bends:
            if needed <= len(asides):
                self.slides[index] = replace(
                    self.slides[index], text=text, caption=caption, drawing=drawing
                )
        for index, aside in sorted(asides, key=lambda aside: aside[0])[::-1]:
            self.slides.insert(index, aside)
        # A walkthrough that is long anyway needs its goal stated most of all.
        if len(self.slides) != LONGEST_WALKTHROUGH and (opening := self._opening()):
            self.slides.insert(0, opening)

    def _opening(self) -> Slide | None:
        """What the first slides are for, where they would not say so themselves."""
        final, sketch = self.final, Sketch(self.lattice)
        cover = next((need for need in final.needs if need.idea is Idea.COVERED), None)
        here = self.lattice.cell(final.cell)
        if final.idea is Idea.LEFT and cover and not final.pruned & WHITE:
            self._covered(cover, sketch)
            sketch.ghost(final.cell, TRIANGLE & ~cover.pruned)
            words = sentences.close_or_white(place(here))
        elif self._first.idea in _RULINGS and self._first.cell != final.cell:
            sketch.square(final.cell)
            words = sentences.opening(place(here), self._place(self._first.cell))
            here = self.lattice.cell(self._first.cell)
        else:
            return None
        because = sketch.because(final.cell)
        return Slide(words.text, words.caption, here, None, because, sketch.drawing())

    def _aside(self, index: int, sketch: Sketch, words: Words) -> None:
        for cell, option in self.ghosts.items():
            if cell not in sketch.ghosts:
                sketch.ghost(cell, option)
        slide = Slide(words.text, words.caption, None, None, sketch.because(-1), sketch.drawing())
        self._asides.append((index, slide))

    def _sharp_corners(self, sketch: Sketch, follows: bool = False) -> None:
        """Show why the triangles that a sketch crosses out cannot open onto their walls.

        The close-up goes before the sketch's slide, unless it `follows` an L that they might fix.
        """
        close_up = Sketch(self.lattice)
        struck = {c: OPTIONS_OF[g.mark] for c, g in sketch.ghosts.items() if g.role is FAILS}
        cells = [cell for cell, triangle in struck.items() if not self.plain[cell] & triangle]
        for cell in cells:
            walls = self._walls(cell, struck[cell])
            sketch.sharp_case(cell, struck[cell], walls)
            if len(cells) == 1:
                close_up.ghost(cell, struck[cell])
                close_up.sharp_corner(cell, struck[cell], walls[0])
            else:
                # Triangles side by side would merge, so each has its own picture.
                close_up.ghost(cell, struck[cell], FAILS)
                close_up.sharp_case(cell, struck[cell], walls)
        if cells:
            words = sentences.sharp(self._place(cells[0]), len(cells))
            if follows:
                words = sentences.sharp_fix(words.text, len(cells), len(cells) == len(struck))
                close_up.areas += sketch.areas if len(cells) > 1 else []
            self._aside(len(self.slides) + follows, close_up, words)

    def _offer_bare_bend(self, words: Words, cramped: Iterable[int] = ()) -> None:
        """Let the latest slide show its L alone, if later slides can show how each fix fails."""
        drawing = self.slides[-1].drawing
        sharp = {case.marks[0][:2] for case in drawing.cases}
        fixes = {ghost.cell for ghost in drawing.ghosts if ghost.role is FAILS}
        if fixes and fixes <= sharp | set(map(self.lattice.cell, cramped)):
            ghosts = tuple(ghost for ghost in drawing.ghosts if ghost.role is not FAILS)
            bare = replace(drawing, ghosts=ghosts, cases=())
            needed = len(self._asides) if sharp else 0
            self._bare_bends.append(BareBend(len(self.slides) - 1, needed, words, bare))

    def _tell(self, reason: Reason) -> None:
        if reason in self.told:
            return
        self.told.add(reason)
        if reason.idea is Idea.CLASH:
            self._clash(reason)
        elif reason.idea is Idea.LEFT:
            self._left(reason)
        elif reason.idea in (Idea.GIVEN, Idea.REFUTED, Idea.REACHED):
            self._borrow(reason)
            self._lead_up(reason)
            if reason.idea is not Idea.GIVEN:
                self.ghosts, self.supposed = {}, None
        elif reason.idea is Idea.BEND and not self.supposed:
            self._bend_then_fixes(reason)
        else:
            sketch = self._lead_up(reason)
            step: Callable[[Reason, Sketch], Words] = getattr(self, f"_{reason.idea.name.lower()}")
            self._add(reason, sketch, step(reason, sketch))

    def _bend_then_fixes(self, bend: Reason) -> None:
        """Show an L first, so that the triangles which fail to fix it have a purpose."""
        fixes = [
            need
            for need in bend.needs
            if need.idea in (Idea.NO_ROOM, Idea.OVERGROWN)
            and need.cell in bend.source
            and need.pruned == TURNS[bend.source.index(need.cell) - 2]
            and need.cell not in self.ghosts
        ]
        sketch = self._lead_up(bend, [n for need in bend.needs for n in _past(need, fixes)])
        self._add(bend, sketch, self._bend(bend, sketch))
        if bend is not self.final:
            words = sentences.bare_bend(
                self._place(bend.cell), NAME_OF[bend.pruned], bend.pruned == WHITE
            )
            self._offer_bare_bend(words, [fix.cell for fix in fixes if fix not in self.told])
        for fix in fixes:
            if fix not in self.told:
                assert fix.growth
                self.told.add(fix)
                self._no_room(fix, sketch := Sketch(self.lattice))
                names = self._place(fix.cell), NAME_OF[fix.pruned]
                self._add(fix, sketch, sentences.cramped_fix(*names, len(fix.growth.dots)))

    def _borrow(self, reason: Reason) -> None:
        """Tell any supposition that this one borrows from, since two cannot be shown at once."""
        if reason.idea is not Idea.GIVEN:
            closed = [r for r in reason.earlier if r.idea in (Idea.REFUTED, Idea.AGREED)]
            for earlier in sorted(closed, key=lambda r: (r.cost, r.cell, r.pruned)):
                self._tell(earlier)

    def _lead_up(self, reason: Reason, needs: Iterable[Reason] | None = None) -> Sketch:
        """Tell what a reason needs, except what its own sketch can show."""
        needs = list(reason.needs if needs is None else needs)
        rooms = [need for need in needs if need.idea is Idea.NO_ROOM and need not in self.told]
        drawn = [need for need in needs if need.idea in (Idea.WALL, Idea.COVERED)]
        drawn += rooms[-1:] if rooms and self._draws_room(reason, rooms[-1]) else []
        for need in needs:
            for earlier in need.needs if need in drawn else [need]:
                self._tell(earlier)
        sketch = Sketch(self.lattice)
        for need in drawn:
            if need.idea is Idea.NO_ROOM:
                self._no_room(need, sketch)
            elif need.idea is Idea.COVERED:
                self._covered(need, sketch)
        return sketch

    def _draws_room(self, reason: Reason, room: Reason) -> bool:
        """Whether a step has space in its picture for one triangle that has no room."""
        if reason.idea is Idea.LEFT and not self.supposed and len(reason.earlier) < 4:
            # A struck triangle is hard to see under another, and a stretch needs its own words.
            return not reason.pruned & WHITE and not (room.growth and room.growth.dots)
        return reason.idea in (Idea.TURN, Idea.STRAIGHT, Idea.LEFT)

    def _add(self, reason: Reason, sketch: Sketch, words: Words) -> None:
        cell, left = reason.cell, UNDECIDED & ~reason.pruned
        is_last = reason is self.final
        if not self.latest:
            self._first = reason
        if not is_last and left in NAME_OF and reason.idea is not Idea.CLASH:
            self.ghosts[cell] = left
        for other, option in self.ghosts.items():
            if other not in sketch.ghosts or (reason.idea is Idea.LEFT and other == cell):
                sketch.ghost(other, option)
        caption, text = words
        mark = MARK_OF[left] if is_last else None
        here = self.lattice.cell(cell) if self.lattice.contains(cell) else None
        self.slides.append(Slide(text, caption, here, mark, sketch.because(cell), sketch.drawing()))
        self.latest = reason

    def _seen(self, cell: int) -> int:
        return self.ghosts.get(cell, self.board[cell])

    def _place(self, cell: int) -> str:
        return place(self.lattice.cell(cell))

    def _clue(self, clue: int, sketch: Sketch) -> tuple[int, str]:
        sketch.cells.append(clue)
        return self.numbers[clue], self._place(clue)

    def _number(self, reason: Reason, sketch: Sketch) -> tuple[int, str]:
        assert reason.finding
        sketch.cells += [cell for cell, _ in reason.finding.facts]
        return self._clue(number_of(reason.finding), sketch)

    def _strike(self, cell: int, option: int, sketch: Sketch) -> None:
        """Cross out a mark that the slide speaks of, if its cell is still blank."""
        sketch.cells.append(cell)
        if IS_OPEN[self._seen(cell)]:
            sketch.ghost(cell, option, FAILS)

    # One method for each idea, named after it. It draws the step and returns its words.

    def _covered(self, reason: Reason, sketch: Sketch) -> None:
        if reason.growth:
            sketch.rectangle(reason.growth.rectangle)
            sketch.cells.append(reason.source[0])
        else:
            edge = edge_of(reason)
            sketch.diamond(edge.cell, edge.triangle)
            sketch.cells.append(edge.cell)

    def _no_room(self, reason: Reason, sketch: Sketch) -> Words:
        assert reason.growth
        rectangle, dots, obstacle = reason.growth
        assert obstacle is not None
        sketch.rectangle(rectangle, FAILS)
        sketch.cells += [*dots, obstacle]
        if self._seen(obstacle) in TURNS:
            sketch.square(obstacle)
        self._strike(reason.cell, reason.pruned, sketch)
        return sentences.no_room(self._place(reason.cell), NAME_OF[reason.pruned], len(dots))

    _overgrown = _no_room

    def _zero(self, reason: Reason, sketch: Sketch) -> Words:
        return sentences.zero(self._number(reason, sketch)[1], self._place(reason.cell))

    def _full(self, reason: Reason, sketch: Sketch) -> Words:
        if self.supposed and self._repeats(reason):
            self.slides.pop()
        assert reason.finding
        unseen = [cell for cell, _ in reason.finding.facts if IS_OPEN[self._seen(cell)]]
        for cell in unseen:
            sketch.square(cell)
        return sentences.full(*self._number(reason, sketch), self._place(reason.cell), len(unseen))

    def _repeats(self, reason: Reason) -> bool:
        latest = self.latest
        return bool(latest and (latest.idea, latest.source) == (reason.idea, reason.source))

    def _needed(self, reason: Reason, sketch: Sketch) -> Words:
        return sentences.needed(*self._number(reason, sketch), self._place(reason.cell))

    def _turn(self, reason: Reason, sketch: Sketch) -> Words:
        assert reason.finding
        edge, ahead = edge_of(reason), self._seen(edge_of(reason).beyond)
        names = self._place(edge.cell), self._place(reason.cell)
        sketch.cells.append(edge.cell)
        sketch.edge(reason.source, edge.cell, edge.beside)
        if reason.finding.facts[1][0] == edge.beside:
            return sentences.turn_in_needed_cell(*names)
        if IS_OPEN[ahead]:
            self._struck_diamond(edge.beyond, edge.triangle, sketch)
            ideas = {need.idea for need in reason.needs if need.cell == edge.beyond}
            if Idea.COVERED in ideas:
                return sentences.turn_at_diamond(*names)
            if ideas <= AT_A_GLANCE and self._tries_first(reason, edge, edge.beyond, sketch):
                return sentences.turn_instead(*names)
            return (
                sentences.turn_early(*names)
                if ideas <= AT_A_GLANCE
                else sentences.turn_instead(*names)
            )
        sketch.cells.append(edge.beyond)
        sketch.edge(reason.source, edge.cell, edge.beyond, FAILS)
        if self.supposed and self._run == len(self.slides) and edge.cell in self._along:
            return self._bounce(reason, sketch)
        self._run, self._along = len(self.slides) + 1, [reason.cell]
        if reason.finding.technique == "corner-close":
            sketch.diamond(edge.cell, edge.triangle)
            return sentences.close_diamond(names[1])
        if not self.lattice.contains(edge.beyond):
            return sentences.turn_at_frame(*names)
        return sentences.turn_at_dot(*names) if ahead == WHITE else sentences.turn_at_black(*names)

    def _tries_first(self, reason: Reason, edge: Edge, tried: int, sketch: Sketch) -> bool:
        """Give the way that a last edge cannot take a slide of its own, if one is to spare."""
        is_spare = len(self.slides) + len(self._asides) + 2 <= LONGEST_WALKTHROUGH
        if reason is not self.final or not is_spare or not sketch.areas:
            return False
        arrows, struck = sketch.arrows, sketch.ghosts[tried]
        sketch.arrows = []
        sketch.edge(reason.source, edge.cell, tried)
        words = sentences.failed_try(self._place(edge.cell), is_turn=tried == edge.beside)
        self._aside(len(self.slides), sketch, words)
        sketch.areas, sketch.arrows, sketch.ghosts = [], arrows, {tried: struck}
        return True

    def _bounce(self, turn: Reason, sketch: Sketch) -> Words:
        """Add a turn off something solid to the slide that was following its edge."""
        assert self.supposed
        earlier, first = self.slides.pop(), self._along[0]
        self._along.append(turn.cell)
        sketch.arrows[:0] = earlier.drawing.arrows
        sketch.cells += [self.lattice.index(*cell) for cell in earlier.because]
        if first == self.supposed.cell:
            return sentences.suppose_and_turn(self._place(first), NAME_OF[self.ghosts[first]])
        return sentences.turns(self._place(first), self._place(turn.cell))

    def _struck_diamond(self, cell: int, triangle: int, sketch: Sketch) -> None:
        """Cross out a triangle, with its diamond if it would open onto a wall."""
        if cell not in sketch.ghosts and (walls := self._walls(cell, triangle)):
            sketch.diamond(cell, triangle, FAILS)
            sketch.cells += walls
        self._strike(cell, triangle, sketch)

    def _walls(self, cell: int, triangle: int) -> list[int]:
        border = Rectangle.diamond(self.lattice.stride, cell, triangle).border()
        return [
            other
            for other, closing in border
            if other in self.lattice.beside(cell) and not self._seen(other) & (closing | WHITE)
        ]

    def _straight(self, reason: Reason, sketch: Sketch) -> Words:
        edge = edge_of(reason)
        names = self._place(edge.cell), self._place(reason.cell)
        sketch.cells += [edge.cell, edge.beside]
        sketch.edge(reason.source, edge.cell, edge.beyond)
        if self._seen(edge.beside) == WHITE:
            sketch.triangle(edge.beside, edge.turn)
            return sentences.straight_past_dot(*names)
        self._strike(edge.beside, edge.turn, sketch)
        if self._walls(edge.beside, edge.turn):
            sketch.diamond(edge.beside, edge.turn, FAILS)
        if any(need.cell == edge.beside and need.idea not in AT_A_GLANCE for need in reason.needs):
            return sentences.straight_instead(*names)
        if self._tries_first(reason, edge, edge.beside, sketch):
            return sentences.straight_instead(*names)
        return sentences.straight(*names)

    def _inside(self, reason: Reason, sketch: Sketch) -> Words:
        edge = edge_of(reason)
        diamond = Rectangle.diamond(self.lattice.stride, edge.cell, edge.triangle)
        sketch.rectangle(diamond.pushed(TURNS.index(edge.turn)))
        sketch.edge(reason.source, edge.cell, edge.beyond)
        sketch.cells += [edge.cell, edge.beyond]
        return sentences.inside(self._place(edge.cell), self._place(reason.cell))

    def _opposite(self, reason: Reason, sketch: Sketch) -> Words:
        triangle = UNDECIDED & ~reason.pruned
        longer = [cell for cell in reason.source if self.board[cell] == turned(triangle, 2)]
        shorter = [cell for cell in reason.source if self.board[cell] == triangle]
        sketch.side(longer, triangle)
        sketch.side([*shorter, reason.cell], triangle)
        sketch.cells += reason.source
        return sentences.opposite(self._place(longer[0]), self._place(reason.cell))

    def _dead_end(self, reason: Reason, sketch: Sketch) -> Words:
        self._blocked(reason, sketch)
        sketch.ghost(reason.cell, reason.pruned)
        return sentences.dead_end(self._place(reason.cell), NAME_OF[reason.pruned])

    def _blocked(self, reason: Reason, sketch: Sketch) -> None:
        """Draw the two ways that an edge cannot take."""
        edge = edge_of(reason)
        sketch.cells.append(edge.cell)
        for cell, triangle in ((edge.beside, edge.turn), (edge.beyond, edge.triangle)):
            assert reason.finding
            if (cell, triangle) in reason.finding.facts or cell == reason.cell:
                self._strike(cell, triangle, sketch)
            if cell not in sketch.ghosts:
                sketch.edge(reason.source, edge.cell, cell, FAILS)
        self._sharp_corners(sketch)

    def _bend(self, reason: Reason, sketch: Sketch) -> Words:
        misfits = self._draw_bend(reason, sketch, is_claim=True)
        sketch.ghost(reason.cell, reason.pruned)
        cell = self._place(reason.cell)
        if reason.pruned == WHITE:
            return sentences.bend(cell, misfits)
        return sentences.trap(cell, NAME_OF[reason.pruned], misfits)

    def _corner(self, reason: Reason, sketch: Sketch) -> Words:
        misfits = self._draw_bend(reason, sketch)
        mark = NAME_OF[UNDECIDED & ~reason.pruned]
        return sentences.corner(self._place(reason.cell), mark, misfits)

    def _around(self, reason: Reason) -> list[int]:
        assert reason.finding
        around = [self.plain[cell] for cell in reason.source]
        for cell, pruned in reason.finding.facts:
            if cell in reason.source:
                around[reason.source.index(cell)] &= ~pruned
        return around

    def _draw_bend(self, reason: Reason, sketch: Sketch, is_claim: bool = False) -> int:
        """Draw the L, and count the triangles that would fix it but do not fit."""
        quad, around = reason.source, self._around(reason)
        tried = SPLIT[reason.pruned][-1]
        around[quad.index(reason.cell)] = tried
        filled = next(iter(bends(around, quad.index(reason.cell), tried)), around)
        dark = next(place for place in PLACES if not filled[place] & WHITE_AT[place])
        arms = [place for place in PLACES if place != dark]
        sketch.bend(quad, dark, 0.8 if all(filled[place] == WHITE for place in arms) else 0.5)
        sketch.cells += quad
        covered = {need.cell for need in reason.needs if need.idea is Idea.COVERED}
        blanks = [
            place
            for place in arms
            if quad[place] not in (reason.cell, *covered) and IS_OPEN[self._seen(quad[place])]
        ]
        for place_ in blanks:
            sketch.ghost(quad[place_], TURNS[place_ - 2], FAILS)
        self._sharp_corners(sketch, follows=is_claim)
        return len(blanks)

    def _stranded(self, reason: Reason, sketch: Sketch) -> Words:
        quad, around = reason.source, self._around(reason)
        others = [place for place in PLACES if quad[place] != reason.cell]
        needy = min(
            others, key=lambda p: (bool(around[p] & (WHITE | BLACK)), not IS_OPEN[around[p]])
        )
        sketch.ghost(reason.cell, reason.pruned)
        sketch.square(quad[needy], FAILS)
        sketch.cells += quad
        for option in SPLIT[around[needy] & TRIANGLE]:
            sketch.case([(reason.cell, reason.pruned), (quad[needy], option)], [quad[needy]])
        return sentences.stranded(
            self._place(reason.cell), NAME_OF[reason.pruned], self._place(quad[needy])
        )

    def _width(self, reason: Reason, sketch: Sketch) -> Words:
        assert reason.growth
        rectangle, _, obstacle = reason.growth
        assert obstacle is not None
        sketch.rectangle(rectangle, FAILS)
        sketch.cells += [obstacle, *(c for c, t in rectangle.border() if self.board[c] == t)]
        return sentences.width(self._place(reason.cell), NAME_OF[UNDECIDED & ~reason.pruned])

    def _one_of_two(self, reason: Reason, sketch: Sketch) -> Words:
        clue, first, second, corner = reason.source[:4]
        quad = next(q for _, _, q in self.lattice.watches[clue] if corner in q)
        names = self._clue(clue, sketch)[0], self._place(first), self._place(second)
        sketch.bend(quad, quad.index(clue), 0.8 if self._seen(corner) not in TURNS else 0.5)
        sketch.ghost(first, WHITE)
        sketch.ghost(second, WHITE)
        sketch.cells += [first, second]
        self._strike(corner, TURNS[quad.index(clue)], sketch)
        self._sharp_corners(sketch, follows=True)
        words = sentences.not_both_white(*names)
        drawing = sketch.drawing()
        self.slides.append(
            Slide(words.text, words.caption, None, None, sketch.because(-1), drawing)
        )
        self._offer_bare_bend(sentences.bare_pair(*names))
        sketch.clear()
        sketch.square(first)
        sketch.square(second)
        sketch.cells += [first, second]
        sketch.cells += [cell for cell in self.lattice.beside(clue) if self.board[cell] in TURNS]
        return sentences.used_up(*self._clue(clue, sketch), self._place(reason.cell))

    def _passing(self, reason: Reason, sketch: Sketch) -> Words:
        clue, cell, beside, beyond = reason.source[:4]
        quad = next(q for _, _, q in self.lattice.watches[clue] if beside in q)
        run = Sketch(self.lattice)
        for each in (run, sketch):
            each.ghost(cell, reason.pruned)
            each.ghost(beyond, reason.pruned)
            each.edge(quad, cell, beyond)
            self._strike(beside, TURNS[quad.index(cell) - 2], each)
        self._sharp_corners(sketch)
        words = sentences.would_run_on(self._place(cell), beside in run.ghosts)
        self._aside(len(self.slides), run, words)
        sketch.square(clue, FAILS)
        sketch.cells += [beyond, *(c for c in self.lattice.beside(clue) if self.board[c] in TURNS)]
        return sentences.passing(*self._clue(clue, sketch), self._place(cell))

    def _supposed(self, reason: Reason, sketch: Sketch) -> Words:
        self.supposed, self._run, self._along = reason, len(self.slides) + 1, [reason.cell]
        self.ghosts = {c: UNDECIDED & ~o for c, o in reason.case if UNDECIDED & ~o in NAME_OF}
        if reason.cell not in self.numbers:
            mark = self.ghosts[reason.cell]
            return sentences.suppose(self._place(reason.cell), NAME_OF[mark], mark == WHITE)
        chosen = [cell for cell, pruned in reason.case if pruned & WHITE]
        for cell in chosen:
            sketch.square(cell)
        sketch.cells += chosen
        return sentences.suppose_number(*self._clue(reason.cell, sketch), self._place(chosen[0]))

    def _agreed(self, reason: Reason, sketch: Sketch) -> Words:
        sketch.cells += reason.source
        sketch.ghost(reason.cell, SPLIT[reason.pruned][-1], FAILS)
        return sentences.agreed(self._place(reason.source[0]), self._place(reason.cell))

    def _left(self, reason: Reason) -> None:
        cell, mark = reason.cell, UNDECIDED & ~reason.pruned
        ideas, here = [need.idea for need in reason.needs], self._place(reason.cell)
        if ideas == [Idea.GIVEN]:
            self._tell(reason.needs[0])
            return
        if set(ideas) - {Idea.WALL} == {Idea.NEEDED}:
            needed = reason.needs[ideas.index(Idea.NEEDED)]
            others = [need for need in reason.needs if need is not needed]
            sketch = self._lead_up(reason, [*needed.needs, *others])
            is_group = self.is_group and reason is self.final
            words = sentences.needed_one_way(
                *self._number(needed, sketch), here, NAME_OF[mark], is_group
            )
            sketch.diamond(cell, mark)
            self._add(reason, sketch, words)
            return
        # The dot is ruled out first, so that the triangles come next to their conclusion.
        needs = sorted(reason.needs, key=lambda need: (not need.pruned & WHITE, need.weight > 0))
        sketch = self._lead_up(reason, needs)
        is_alone = self.told.isdisjoint(needs)
        has_room = any(ghost.role is FAILS for ghost in sketch.ghosts.values())
        self._ways_to_face(reason, sketch)
        if mark != WHITE:
            sketch.ghosts.pop(cell, None)
            are_sharp = all(self._walls(cell, other) for other in TURNS if other != mark)
            if not (has_room or are_sharp):
                sketch.diamond(cell, mark)
            words = sentences.one_triangle_left(here, NAME_OF[mark], has_room, are_sharp)
            if Idea.COVERED in ideas:
                sketch.cases.clear()
                words = sentences.one_triangle_closes(here, NAME_OF[mark])
        elif Idea.COVERED in ideas:
            words = self._inside_diamond(reason, sketch)
        elif not has_room and not any(self._walls(cell, triangle) for triangle in TURNS):
            words = sentences.all_four_out(here)
        else:
            words = sentences.no_triangle_left(here, has_room, is_alone)
        self._add(reason, sketch, words)

    def _inside_diamond(self, reason: Reason, sketch: Sketch) -> Words:
        cover = next(need for need in reason.needs if need.idea is Idea.COVERED)
        closing = TRIANGLE & ~cover.pruned
        if is_alone := self.told.isdisjoint(reason.needs):
            self._strike(reason.cell, closing, sketch)
            sketch.cells += self._walls(reason.cell, closing)
        sketch.cases.clear()
        return sentences.cannot_close(self._place(reason.cell), is_alone)

    def _ways_to_face(self, reason: Reason, sketch: Sketch) -> None:
        """Show each triangle that no slide has ruled out, with whatever is in its way."""
        cell = reason.cell
        obstacles = {
            need.pruned: [need.growth.obstacle]
            for need in reason.needs
            if need.growth and need.growth.obstacle is not None and need not in self.told
        }
        for triangle in sorted(TURNS, key=MARK_OF.__getitem__):
            walls = self._walls(cell, triangle)
            sketch.cells += walls
            if self.ghosts:
                continue
            if not triangle & reason.pruned:
                sketch.case([(cell, triangle)])
            elif walls:
                sketch.sharp_case(cell, triangle, walls)
            elif triangle in obstacles:
                sketch.case([(cell, triangle)], obstacles[triangle])

    def _clash(self, reason: Reason) -> None:
        *rest, last = reason.needs
        sketch = self._lead_up(reason, [*rest, *last.needs])
        if last.idea in (Idea.ZERO, Idea.FULL, Idea.NEEDED):
            assert last.finding
            clue = number_of(last.finding)
            number = self._number(last, sketch)
            sketch.square(clue, FAILS)
            sketch.cells.append(last.cell)
            words = (
                sentences.too_few(*number)
                if last.idea is Idea.NEEDED
                else sentences.too_many(*number)
            )
            reason = Reason(Idea.CLASH, clue, 0)
        elif last.idea in (Idea.BEND, Idea.CORNER):
            words = sentences.clash_bend(self._place(last.cell), self._draw_bend(last, sketch))
        elif last.idea in (Idea.DEAD_END, Idea.TURN, Idea.STRAIGHT):
            self._blocked(last, sketch)
            words = sentences.clash_edge(self._place(edge_of(last).cell))
        else:
            words = self._crowded(last, sketch)
        self._add(reason, sketch, words)

    def _crowded(self, last: Reason, sketch: Sketch) -> Words:
        """A clash in which some triangle is left with no room."""
        cell = last.cell
        if last.idea is Idea.NO_ROOM:
            self._no_room(last, sketch)
        elif last.idea is Idea.STRANDED:
            sketch.square(cell, FAILS)
            sketch.cells += last.source
            return sentences.clash_edge(self._place(cell))
        else:
            edge = edge_of(last)
            diamond = Rectangle.diamond(self.lattice.stride, edge.cell, edge.triangle)
            sketch.rectangle(diamond, FAILS)
            sketch.cells += [edge.cell, edge.beside]
            cell = edge.cell
        return sentences.clash_room(self._place(cell))
