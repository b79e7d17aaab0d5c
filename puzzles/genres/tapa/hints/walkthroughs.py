"""Make a hint of a reason: its whole proof, and the slides that lead a player through it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import or_

from puzzles.engine.budget import Budget
from puzzles.engine.drawing import Case, Drawing, Role
from puzzles.engine.reasoning import Chain, Hint, Slide, Step
from puzzles.genres.tapa import guide
from puzzles.genres.tapa.hints import sentences
from puzzles.genres.tapa.hints.cases import MOST_CASES, Split, Strike, pattern_of
from puzzles.genres.tapa.hints.deductions import Deduction, Form, agreed
from puzzles.genres.tapa.hints.flaws import CUTS, Fault, Flaw, block_at, long_run, refused_marks
from puzzles.genres.tapa.hints.proofs import Proof
from puzzles.genres.tapa.hints.sentences import Names, Words, cell_names, clue_names, places
from puzzles.genres.tapa.hints.shapes import (
    areas,
    case,
    changes,
    exit_arrow,
    ghosts,
    mark_of,
    nearest,
)
from puzzles.genres.tapa.state.lattice import bits, first
from puzzles.genres.tapa.state.position import Position


def _slide(
    position: Position, words: Words, because: int, drawing: Drawing, bit: int = 0, mark: str = ""
) -> Slide:
    cell = position.lattice.cell(bit) if bit else None
    return Slide(*words, cell, mark or None, position.lattice.cells(because), drawing)


def _readable(cases: list[Case]) -> tuple[Case, ...]:
    """One way is drawn on the board itself, and too many cannot be read."""
    return tuple(cases) if 1 < len(cases) <= MOST_CASES else ()


# One step of the easy and medium techniques.


def deduction_hint(position: Position, deduction: Deduction, bit: int) -> Hint:
    lattice, step = position.lattice, _step(position, deduction, bit)
    shade, dot, mark = deduction.shade & ~bit, deduction.dot & ~bit, step.mark or ""
    caption = sentences.deduction_caption(position, deduction, _names(position, deduction))
    drawing = replace(_picture(position, deduction), ghosts=ghosts(lattice, shade, dot))
    because = lattice.cells(deduction.source)
    slide = Slide(step.text, caption, step.cell, mark, because, drawing)
    return Hint(
        step.technique,
        step.text,
        step.cell,
        mark,
        step.because,
        pattern=step.technique,
        walkthrough=(slide,),
        also=changes(lattice, shade, dot),
    )


def _step(position: Position, deduction: Deduction, bit: int) -> Step:
    lattice, shade = position.lattice, bool(bit & deduction.shade)
    names = _names(position, deduction) | cell_names(position, bit, shade)
    text = sentences.deduction_text(deduction.form, names)
    because = lattice.cells(_grounds(position, deduction) & ~bit)
    return Step(deduction.technique.name, text, lattice.cell(bit), mark_of(shade), because)


def _names(position: Position, deduction: Deduction) -> Names:
    if deduction.form is Form.EXIT:
        wall = nearest(position.lattice, deduction.shape & position.shaded, deduction.shade)
        return {"wall": places(position.lattice, wall)}
    return clue_names(position, deduction.source) if deduction.source else {}


def _grounds(position: Position, deduction: Deduction) -> int:
    """The cells on which a deduction rests."""
    if deduction.source:
        return position.lattice.around(deduction.source)
    if deduction.form is Form.POOL:
        return deduction.shape
    fence = position.lattice.beside(deduction.shape) & ~(position.shaded | position.blank)
    return fence | deduction.shape & position.shaded


def _picture(position: Position, deduction: Deduction) -> Drawing:
    """Why a deduction holds, without its marks."""
    lattice, shape = position.lattice, deduction.shape
    match deduction.form:
        case Form.AGREED:
            return _ways_picture(position, deduction)
        case Form.LONG_RUN | Form.POOL:
            return Drawing(areas=areas(lattice, shape | deduction.dot, Role.FAILS))
        case Form.POCKET:
            return Drawing(areas=areas(lattice, shape))
        case Form.EXIT:
            arrow = exit_arrow(position, shape, deduction.shade)
            return Drawing(areas=areas(lattice, deduction.area), arrows=(arrow,))
    return Drawing(areas=areas(lattice, lattice.around(deduction.source)))


def _ways_picture(position: Position, deduction: Deduction) -> Drawing:
    """A clue's ways, and the cells on which they agree."""
    clue = position.clues[deduction.source]
    ways = tuple(case(position, clue.ring, way) for way in position.arrangements(clue))
    outline = areas(position.lattice, deduction.shade | deduction.dot)
    return Drawing(areas=outline, cases=ways if len(ways) <= MOST_CASES else ())


# A supposition, and the chain that follows from it.


def proof_hint(position: Position, proof: Proof, budget: Budget) -> Hint:
    lattice, bit, flaw = position.lattice, proof.targets, proof.flaw
    names = cell_names(position, bit, proof.shade)
    now = position.assuming(0, bit) if proof.shade else position.assuming(bit, 0)
    slides, steps, because = [], [], flaw.cells
    if not proof.links[0].source:
        supposed = _imagined(position, now)
        slides.append(_slide(position, sentences.supposing(names), 0, supposed, bit))
    for link in proof.links:
        marked = link.shade | link.dot
        picture = _ways_picture(now, link) if link.source else _picture(now, link)
        if slides:
            words = sentences.link(now, link, _names(now, link))
            pointed = marked if link.form is Form.POOL else 0
        else:
            words, pointed = sentences.first_link(lattice, link, names | _names(now, link)), bit
        steps += [_step(now, link, each) for each in bits(marked)]
        because |= _grounds(now, link)
        now = now.assuming(link.shade, link.dot)
        picture = _imagined(position, now, picture)
        slides.append(_slide(position, words, link.source, picture, pointed))
    ending = _flaw_slide(position, now, flaw, bit, budget)
    last = _slide(position, sentences.concluding(names), 0, Drawing(), bit, mark_of(proof.shade))
    cell, clash = lattice.cell(bit), lattice.cells(flaw.cells)
    return Hint(
        guide.WHAT_IF.name,
        sentences.proof_text(proof.pattern, flaw.fault, names | _flaw_names(position, flaw, bit)),
        cell,
        mark_of(proof.shade),
        lattice.cells(because & ~bit),
        chains=(Chain(cell, mark_of(not proof.shade), tuple(steps), clash, ending.text),),
        pattern=proof.pattern.name if proof.pattern else None,
        walkthrough=(*slides, ending, last),
    )


def _imagined(position: Position, now: Position, drawing: Drawing | None = None) -> Drawing:
    """A drawing with every mark that has been supposed or has followed."""
    marked = position.blank ^ now.blank
    marks = ghosts(position.lattice, marked & now.shaded, marked & ~now.shaded)
    return replace(drawing or Drawing(), ghosts=marks)


def _flaw_names(position: Position, flaw: Flaw, near: int) -> Names:
    lattice = position.lattice
    if flaw.fault is Fault.CLUE:
        return {"other": position.clues[flaw.cells].text, "site": places(lattice, flaw.cells)}
    at = first(flaw.cells) if flaw.fault is Fault.BLOCK else nearest(lattice, flaw.cells, near)
    names: Names = {"at": places(lattice, at)}
    if flaw.dots:
        names["exits"] = places(lattice, flaw.dots)
    return names


def _flaw_slide(position: Position, now: Position, flaw: Flaw, bit: int, budget: Budget) -> Slide:
    lattice, names = position.lattice, _flaw_names(position, flaw, bit)
    words, clue = sentences.broken(flaw.fault, names), 0
    if flaw.fault is not Fault.CLUE:
        drawing = _flaw_picture(now, flaw)
    elif run := long_run(now, clue := flaw.cells, now.shaded, budget):
        words, drawing = sentences.overrun(names), Drawing(areas=areas(lattice, run, Role.FAILS))
    else:
        refused = refused_marks(position, now, clue)
        names["cells"] = places(lattice, refused)
        words = sentences.refusing(refused & now.shaded, refused & ~now.shaded, names)
        ways = [
            case(position, position.clues[clue].ring, way, (way ^ now.shaded) & refused)
            for way in position.arrangements(position.clues[clue])
        ]
        drawing = Drawing(areas=areas(lattice, refused, Role.FAILS), cases=_readable(ways))
    return _slide(position, words, clue, _imagined(position, now, drawing))


def _flaw_picture(now: Position, flaw: Flaw) -> Drawing:
    """The block, the region that is cut off, or a region with its last exits."""
    return Drawing(
        areas=areas(
            now.lattice, flaw.region or flaw.cells, Role.SHOWN if flaw.dots else Role.FAILS
        ),
        arrows=tuple(exit_arrow(now, flaw.region, bit) for bit in bits(flaw.dots)),
    )


def _shut_slide(position: Position, now: Position, exits: int, cases: tuple[Case, ...]) -> Slide:
    lattice = position.lattice
    words = sentences.shutting({"exits": places(lattice, exits)}, exits.bit_count())
    blocks = (block_at(lattice, now.shaded, bit) for bit in bits(exits))
    pools = tuple(area for block in blocks for area in areas(lattice, block, Role.FAILS))
    drawing = _imagined(position, now.assuming(exits, 0), Drawing(areas=pools, cases=cases))
    return _slide(position, words, 0, drawing)


# A clue's ways, and those of them that fail.


def split_hint(position: Position, split: Split, budget: Budget) -> Hint:
    lattice, bit, pattern = position.lattice, split.targets, pattern_of(position, split)
    neighbours = reduce(or_, (s.subject for s in split.strikes if s.fault is Fault.CLUE), 0)
    clue = first(split.clues)
    names = cell_names(position, bit, split.shade)
    names |= clue_names(position, clue, split.clues ^ clue or first(neighbours))
    slides, left = [], split.ways
    if split.supposed:
        slides.append(_listing_slide(position, split, names))
    for strike in split.strikes:
        slides += _strike_slides(position, split, strike, left, names, budget)
        left = [way for way in left if way not in strike.flaws]
    shade, dot = agreed(left, split.cells) if left else (0, 0)
    if left:
        words = sentences.surviving(shade, dot, names, len(left))
        ways = [case(position, _frame(position, split), way) for way in left]
    else:
        words = sentences.exhausted(names) if len(split.ways) > 1 else sentences.concluding(names)
        ways = [_case(position, split, way, split.strikes) for way in split.ways]
    outline, shade, dot = areas(lattice, shade | dot), shade & ~bit, dot & ~bit
    drawing = Drawing(ghosts(lattice, shade, dot), outline, cases=_readable(ways))
    slides.append(_slide(position, words, split.clues, drawing, bit, mark_of(split.shade)))
    paired = pattern is guide.NEIGHBOURS
    because = reduce(or_, (s.subject for s in split.strikes), lattice.around(split.clues))
    return Hint(
        (guide.RING_PAIR if paired else guide.WHAT_IF).name,
        sentences.split_text(pattern, split.faults, names),
        lattice.cell(bit),
        mark_of(split.shade),
        lattice.cells(because & ~bit),
        chains=() if paired else tuple(_chains(position, split)),
        pattern=pattern.name,
        walkthrough=tuple(slides),
        also=changes(lattice, shade, dot),
    )


def _frame(position: Position, split: Split) -> int:
    return position.lattice.around(split.clues) | split.cells


def _case(position: Position, split: Split, way: int, strikes: list[Strike]) -> Case:
    """A way, struck out if one of the strikes removes it."""
    lattice, frame, clash = position.lattice, _frame(position, split), 0
    if strike := next((strike for strike in strikes if way in strike.flaws), None):
        flaw = strike.flaws[way]
        if flaw.fault is Fault.CLUE:
            clash = _shared(position, split, strike)
        else:
            # A long wall would shrink the thumbnail, so only its nearest cells are named.
            clash = flaw.cells & lattice.around(frame) or nearest(lattice, flaw.cells, frame)
    return case(position, frame, way, clash)


def _shared(position: Position, split: Split, strike: Strike) -> int:
    """The cells in which a neighbouring clue has a say."""
    return strike.limit.cells if strike.limit else position.clues[strike.subject].ring & split.cells


def _alike(position: Position, split: Split, ways: list[int]) -> Position:
    """The board with the marks that some ways have in common."""
    return position.assuming(*agreed(ways, split.cells))


def _listing_slide(position: Position, split: Split, names: Names) -> Slide:
    if split.targets & position.lattice.around(split.clues):
        words = sentences.listing(names, len(split.ways), pair=split.clues.bit_count() > 1)
    else:
        words = sentences.trying(names, len(split.ways))
    cases = _readable([_case(position, split, way, []) for way in split.ways])
    drawing = _imagined(position, _alike(position, split, split.ways), Drawing(cases=cases))
    return _slide(position, words, split.clues, drawing, split.targets)


def _strike_slides(
    position: Position, split: Split, strike: Strike, left: list[int], names: Names, budget: Budget
) -> Iterator[Slide]:
    lattice, struck = position.lattice, [way for way in left if way in strike.flaws]
    now, flaw = _failure(position, split, strike, struck)
    if len(split.ways) == 1:
        yield _flaw_slide(position, now, flaw, split.targets, budget)
        if flaw.dots:
            yield _shut_slide(position, now, flaw.dots, ())
        return
    names = names | _flaw_names(position, flaw, split.targets)
    if split.supposed:
        words, shown = sentences.failing(strike.fault, names, len(struck)), struck
    elif strike.fault is Fault.CLUE:
        words, shown = sentences.objecting(strike.limit, names, len(struck)), left
    else:
        words, shown = sentences.striking(strike.fault, names, len(struck)), left
    if len(shown) > MOST_CASES:
        # The caption speaks only of the ways that fail, and the board shows what they share.
        shown = struck[:MOST_CASES]
    cases = tuple(_case(position, split, way, [strike]) for way in shown)
    if strike.fault is Fault.CLUE:
        yield _limit_slide(position, split, strike, names)
        drawing = Drawing(areas=areas(lattice, _shared(position, split, strike)))
    else:
        drawing = _imagined(position, now, _flaw_picture(now, flaw))
    drawing = replace(drawing, cases=cases)
    yield _slide(position, words, split.clues, drawing)
    if flaw.dots:
        yield _shut_slide(position, now, flaw.dots, cases)


def _failure(
    position: Position, split: Split, strike: Strike, struck: list[int]
) -> tuple[Position, Flaw]:
    """What the struck ways share, if that alone breaks the rule, or else the first of them."""
    now, flaw = _alike(position, split, struck), strike.flaws[struck[0]]
    if strike.fault in CUTS:
        lattice = position.lattice
        gaps = lattice.beside(flaw.region) & ~flaw.region & now.blank
        if gaps & ~(flaw.dots & lattice.fourth_cells(now.shaded)) or flaw.cells & now.blank:
            now = _alike(position, split, struck[:1])
    return now, flaw


def _limit_slide(position: Position, split: Split, strike: Strike, names: Names) -> Slide:
    lattice, clue = position.lattice, position.clues[strike.subject]
    shared, theirs = _shared(position, split, strike), position.arrangements(clue)
    ways = [case(position, clue.ring, way) for way in theirs]
    if len(ways) > MOST_CASES and not strike.limit:
        # One way stands for all that fill the shared cells alike.
        ways = list(dict(zip((way & shared for way in theirs), ways, strict=True)).values())
    names = names | {"cells": places(lattice, shared)}
    drawing = Drawing(areas=areas(lattice, shared), cases=_readable(ways))
    return _slide(position, sentences.limiting(strike.limit, names), strike.subject, drawing)


def _chains(position: Position, split: Split) -> Iterator[Chain]:
    """A chain for each way that gives the cell the wrong mark."""
    lattice, bit = position.lattice, split.targets
    for way in split.ways:
        if bool(way & bit) == split.shade:
            continue
        flaw = next(strike.flaws[way] for strike in split.strikes if way in strike.flaws)
        now, steps = position.assuming(way, split.cells ^ way), []
        for each in bits(split.cells ^ bit):
            clue, shade = first(lattice.around(each) & split.clues), bool(way & each)
            names = clue_names(position, clue) | cell_names(position, each, shade)
            text, cell = sentences.in_this_way(names), lattice.cell(each)
            steps.append(Step(guide.RING.name, text, cell, mark_of(shade), lattice.cells(clue)))
        for each in bits(flaw.dots):
            block = block_at(lattice, now.shaded, each)
            steps.append(_step(now, Deduction(Form.POOL, 0, each, 0, shape=block), each))
        fault = Fault.CUT if flaw.dots else flaw.fault
        text = sentences.broken(fault, _flaw_names(position, flaw, bit)).text
        wrong = mark_of(not split.shade)
        yield Chain(lattice.cell(bit), wrong, tuple(steps), lattice.cells(flaw.cells), text)
