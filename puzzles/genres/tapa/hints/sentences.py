"""Every sentence of a hint. A text names its cells, and its caption says the same by pointing."""

from typing import NamedTuple

from puzzles.engine.guide import Pattern
from puzzles.engine.messages import Message, Parameter, _, ngettext, place
from puzzles.genres.tapa import guide
from puzzles.genres.tapa.hints.cases import Limit
from puzzles.genres.tapa.hints.deductions import Deduction, Form
from puzzles.genres.tapa.hints.flaws import CUTS, Fault
from puzzles.genres.tapa.state.lattice import Lattice
from puzzles.genres.tapa.state.position import Position

Names = dict[str, Parameter]


class Words(NamedTuple):
    text: Message
    caption: Message


def shading(shade: bool) -> Message:
    return _("shaded") if shade else _("unshaded")


def places(lattice: Lattice, cells: int) -> Message:
    """The names of some cells. They are joined without commas, since each has one of its own."""
    *others, names = map(place, lattice.cells(cells))
    for other in reversed(others):
        names = _("%(first)s and %(second)s", first=other, second=names)
    return names


def clue_names(position: Position, clue: int, other: int = 0) -> Names:
    names: Names = {"clue": position.clues[clue].text, "place": places(position.lattice, clue)}
    if other:
        names |= {"other": position.clues[other].text, "site": places(position.lattice, other)}
    return names


def cell_names(position: Position, bit: int, shade: bool) -> Names:
    cell = places(position.lattice, bit)
    return {"cell": cell, "mark": shading(shade), "wrong": shading(not shade)}


# One step of the easy and medium techniques.


def deduction_text(form: Form, names: Names) -> Message:
    match form:
        case Form.ZERO:
            return _("The 0 at %(place)s allows no shading, so %(cell)s is unshaded.", **names)
        case Form.FINISHED:
            return _("The %(clue)s at %(place)s is complete, so %(cell)s is unshaded.", **names)
        case Form.FILLED:
            return _(
                "The %(clue)s at %(place)s needs every free cell around it, so %(cell)s is shaded.",
                **names,
            )
        case Form.ONE_WAY:
            return _(
                "The %(clue)s at %(place)s fits in only one way, which makes %(cell)s %(mark)s.",
                **names,
            )
        case Form.LONG_RUN:
            return _(
                "Shading %(cell)s would make a run too long for the %(clue)s at %(place)s.", **names
            )
        case Form.AGREED:
            return _("Every way to fit the %(clue)s at %(place)s makes %(cell)s %(mark)s.", **names)
        case Form.POOL:
            return _("Shading %(cell)s would fill a 2×2 block, so it is unshaded.", **names)
        case Form.POCKET:
            return _("The wall cannot reach %(cell)s, so it is unshaded.", **names)
        case Form.EXIT:
            return _(
                "The wall at %(wall)s can join the rest only through %(cell)s, so that is shaded.",
                **names,
            )


def deduction_caption(position: Position, deduction: Deduction, names: Names) -> Message:
    count = (deduction.shade | deduction.dot).bit_count()
    match deduction.form:
        case Form.ZERO:
            return _("A 0 has no shaded cell around it, so its whole ring takes dots.")
        case Form.FINISHED:
            return _("This %(clue)s is complete, so the rest of its ring takes dots.", **names)
        case Form.FILLED:
            return _("This %(clue)s needs every free cell around it to be shaded.", **names)
        case Form.ONE_WAY:
            return _("This %(clue)s fits in only one way, with these dots and shading.", **names)
        case Form.LONG_RUN:
            return ngettext(
                "Shading this cell would make a run too long for this %(clue)s, so it takes a dot.",
                "Shading either end would make this run too long for this %(clue)s, so both take "
                "dots.",
                count,
                **names,
            )
        case Form.AGREED:
            return _agreed_caption(deduction.shade, deduction.dot, names)
        case Form.POOL:
            return _("Shading this cell would fill a 2×2 block, so it takes a dot.")
        case Form.POCKET:
            return ngettext(
                "The wall is one piece and cannot reach this fenced-off cell, so it takes a dot.",
                "The wall is one piece and cannot reach these fenced-off cells, so they take dots.",
                count,
            )
        case Form.EXIT:
            return _exit_caption(deduction.area & position.blank, count)


def _exit_caption(blanks: int, length: int) -> Message:
    """The page paints yellow the `blanks` that are shut in with the wall."""
    if blanks:
        return ngettext(
            "Yellow cells lead nowhere else, so the outlined wall can leave only by shading this "
            "cell.",
            "Yellow cells lead nowhere else, so the outlined wall can leave only by shading the "
            "arrow’s path.",
            length,
        )
    return ngettext(
        "The outlined wall can join the rest only through this cell, so it must be shaded.",
        "The outlined wall can join the rest only along the arrow, so that path must be shaded.",
        length,
    )


def _agreed_caption(shade: int, dot: int, names: Names) -> Message:
    count = (shade | dot).bit_count()
    if shade and dot:
        return _("Every way left for this %(clue)s has the outlined dots and shading.", **names)
    if shade:
        return ngettext(
            "Every way left for this %(clue)s shades this cell, so it must be shaded.",
            "Every way left for this %(clue)s shades the outlined cells, so they must be shaded.",
            count,
            **names,
        )
    return ngettext(
        "No way left for this %(clue)s shades this cell, so it takes a dot.",
        "No way left for this %(clue)s shades the outlined cells, so they take dots.",
        count,
        **names,
    )


# A supposition, and the chain that follows from it.


def supposing(names: Names) -> Words:
    return Words(
        _("Suppose that %(cell)s were %(wrong)s.", **names),
        _("Suppose that this cell were %(wrong)s.", **names),
    )


def first_link(lattice: Lattice, deduction: Deduction, names: Names) -> Words:
    """A supposition, and what it does at once to a clue beside it."""
    shade, dot = deduction.shade, deduction.dot
    if shade and dot:
        text = _(
            "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s would shade %(shaded)s, "
            "not %(unshaded)s.",
            shaded=places(lattice, shade),
            unshaded=places(lattice, dot),
            **names,
        )
    else:
        text = _(
            "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s would need %(cells)s %(need)s.",
            cells=places(lattice, shade | dot),
            need=shading(bool(shade)),
            **names,
        )
    count = (shade | dot).bit_count()
    if shade and dot:
        caption = _(
            "If this cell were %(wrong)s, every way to fit this %(clue)s would have the outlined "
            "marks.",
            **names,
        )
    elif shade:
        caption = ngettext(
            "If this cell were %(wrong)s, every way to fit this %(clue)s would shade the outlined "
            "cell.",
            "If this cell were %(wrong)s, every way to fit this %(clue)s would shade the outlined "
            "cells.",
            count,
            **names,
        )
    else:
        caption = ngettext(
            "If this cell were %(wrong)s, no way to fit this %(clue)s would shade the outlined "
            "cell.",
            "If this cell were %(wrong)s, no way to fit this %(clue)s would shade the outlined "
            "cells.",
            count,
            **names,
        )
    return Words(text, caption)


def _leaving(position: Position, deduction: Deduction) -> Message:
    if deduction.area & position.blank:
        return _(
            "Then, since yellow cells lead nowhere else, the outlined wall would have to take the "
            "arrow’s path."
        )
    return _("Then the outlined wall could join the rest only by shading the arrow’s path.")


def link(position: Position, deduction: Deduction, names: Names) -> Words:
    lattice, shade, dot = position.lattice, deduction.shade, deduction.dot
    count, names = (shade | dot).bit_count(), {**names, "cells": places(lattice, shade | dot)}
    match deduction.form:
        case Form.POOL:
            return Words(
                _("Then %(cells)s would be unshaded, to avoid a 2×2 block.", **names),
                _("Then this cell would need a dot, to avoid a 2×2 block."),
            )
        case Form.POCKET:
            return Words(
                _("Then the wall could not reach %(cells)s.", **names),
                _("Then the wall could not reach the outlined area, which would take dots."),
            )
        case Form.EXIT:
            return Words(
                _("Then the wall at %(wall)s would have to leave through %(cells)s.", **names),
                _leaving(position, deduction),
            )
        case Form.FINISHED:
            return Words(
                _(
                    "Then the %(clue)s at %(place)s would be complete, leaving %(cells)s unshaded.",
                    **names,
                ),
                _("Then this %(clue)s would be complete, so its ring would take dots.", **names),
            )
    if shade and dot:
        names |= {"shaded": places(lattice, shade), "unshaded": places(lattice, dot)}
        return Words(
            _("Then the %(clue)s at %(place)s would shade %(shaded)s, not %(unshaded)s.", **names),
            _("Then every way to fit this %(clue)s would have the outlined marks.", **names),
        )
    names["mark"] = shading(bool(shade))
    text = _("Then the %(clue)s at %(place)s would need %(cells)s %(mark)s.", **names)
    if shade:
        caption = ngettext(
            "Then every way to fit this %(clue)s would shade the outlined cell.",
            "Then every way to fit this %(clue)s would shade the outlined cells.",
            count,
            **names,
        )
    else:
        caption = ngettext(
            "Then no way to fit this %(clue)s would shade the outlined cell.",
            "Then no way to fit this %(clue)s would shade the outlined cells.",
            count,
            **names,
        )
    return Words(text, caption)


def broken(fault: Fault, names: Names) -> Words:
    """`at` names the block or the wall, and `other` and `site` the clue."""
    match fault:
        case Fault.BLOCK:
            return Words(
                _("That would fill the 2×2 block at %(at)s.", **names),
                _("That would fill this 2×2 block."),
            )
        case Fault.SEALED:
            return Words(
                _("That would trap the run at %(at)s, away from the wall.", **names),
                _("That would cut the outlined shading off from the wall."),
            )
        case Fault.CUT:
            return Words(
                _("That would cut the wall at %(at)s off from the rest.", **names),
                _("That would cut the outlined wall off from the rest."),
            )
        case Fault.SHUT:
            return Words(
                _("Then the wall at %(at)s could get out only through %(exits)s.", **names),
                _("Then the outlined wall could get out only where an arrow points."),
            )
        case Fault.CLUE:
            return Words(
                _("That would leave the %(other)s at %(site)s no way to fit.", **names),
                _("That would leave this %(other)s no way to fit.", **names),
            )


def shutting(names: Names, exits: int) -> Words:
    """Each of a wall's last `exits` is the fourth cell of a block."""
    return Words(
        ngettext(
            "But shading %(exits)s would fill a 2×2 block.",
            "But shading any of %(exits)s would fill a 2×2 block.",
            exits,
            **names,
        ),
        ngettext(
            "But shading that exit would fill this 2×2 block, so the wall would be cut off.",
            "But shading any of those exits would fill a 2×2 block, so the wall would be cut off.",
            exits,
        ),
    )


def refusing(shade: int, dot: int, names: Names) -> Words:
    """A clue has no way to fit the marks in some `cells`."""
    if shade and dot:
        return Words(
            _("But no way to fit the %(other)s at %(site)s has those marks at %(cells)s.", **names),
            _("But no way to fit this %(other)s has the outlined marks.", **names),
        )
    if dot:
        return Words(
            _("But the %(other)s at %(site)s must shade at least one of %(cells)s.", **names),
            _("But this %(other)s must shade at least one of the outlined cells.", **names),
        )
    return Words(
        _("But the %(other)s at %(site)s must leave one of %(cells)s unshaded.", **names),
        _("But this %(other)s must leave at least one of the outlined cells unshaded.", **names),
    )


def overrun(names: Names) -> Words:
    return Words(
        _("That would make a run too long for the %(other)s at %(site)s.", **names),
        _("That would make a run too long for this %(other)s.", **names),
    )


def concluding(names: Names) -> Words:
    return Words(
        _("So %(cell)s must be %(mark)s.", **names),
        _("So this cell cannot be %(wrong)s, and must be %(mark)s.", **names),
    )


def proof_text(pattern: Pattern | None, fault: Fault, names: Names) -> Message:
    if pattern is guide.FALSE_EXIT:
        return _(
            "If %(cell)s were unshaded, the wall’s other way out would fill the 2×2 block at "
            "%(at)s. So it must be shaded.",
            **names,
        )
    if pattern is guide.BARRIER:
        return _(
            "If %(cell)s were unshaded, the wall would have to pass the %(other)s at %(site)s, "
            "which cannot allow that. So it must be shaded.",
            **names,
        )
    if fault is Fault.BLOCK:
        return _(
            "If %(cell)s were %(wrong)s, the marks that follow would fill the 2×2 block at %(at)s. "
            "So it must be %(mark)s.",
            **names,
        )
    if fault is Fault.CLUE:
        return _(
            "If %(cell)s were %(wrong)s, the marks that follow would leave the %(other)s at "
            "%(site)s no way to fit. So it must be %(mark)s.",
            **names,
        )
    return _(
        "If %(cell)s were %(wrong)s, the marks that follow would cut off the wall at %(at)s. "
        "So it must be %(mark)s.",
        **names,
    )


# A clue's ways, and those of them that fail.


def listing(names: Names, ways: int, *, pair: bool) -> Words:
    if pair:
        return Words(
            ngettext(
                "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s and the %(other)s at "
                "%(site)s would fit together in %(count)s way.",
                "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s and the %(other)s at "
                "%(site)s would fit together in %(count)s ways.",
                ways,
                **names,
            ),
            ngettext(
                "If this cell were %(wrong)s, these two clues could fit only like this.",
                "If this cell were %(wrong)s, these two clues would fit in just %(count)s ways.",
                ways,
                **names,
            ),
        )
    return Words(
        ngettext(
            "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s would fit in %(count)s way.",
            "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s would fit in %(count)s ways.",
            ways,
            **names,
        ),
        ngettext(
            "If this cell were %(wrong)s, this %(clue)s could fit only like this.",
            "If this cell were %(wrong)s, this %(clue)s would fit in just %(count)s ways.",
            ways,
            **names,
        ),
    )


def trying(names: Names, ways: int) -> Words:
    """A supposition outside a clue's ring, which takes none of its ways away."""
    return Words(
        ngettext(
            "Suppose that %(cell)s were %(wrong)s, and try the %(count)s way to fit the %(clue)s "
            "at %(place)s.",
            "Suppose that %(cell)s were %(wrong)s, and try the %(count)s ways to fit the %(clue)s "
            "at %(place)s.",
            ways,
            **names,
        ),
        ngettext(
            "Suppose that this cell were %(wrong)s, and try the %(count)s way to fit this "
            "%(clue)s.",
            "Suppose that this cell were %(wrong)s, and try the %(count)s ways to fit this "
            "%(clue)s.",
            ways,
            **names,
        ),
    )


def limiting(limit: Limit | None, names: Names) -> Words:
    """What a neighbouring clue allows in the `cells` that it shares."""
    if limit is None:
        return Words(
            _("The %(other)s at %(site)s can fill %(cells)s in only some ways.", **names),
            _("This %(other)s can fill the outlined cells only as pictured.", **names),
        )
    names = {**names, "number": limit.number}
    if limit.at_most:
        return Words(
            _("The %(other)s at %(site)s can shade at most %(number)s of %(cells)s.", **names),
            ngettext(
                "However this %(other)s is filled, it shades at most one of the outlined cells.",
                "However this %(other)s is filled, it shades at most %(count)s of the outlined "
                "cells.",
                limit.number,
                **names,
            ),
        )
    return Words(
        _("The %(other)s at %(site)s must shade at least %(number)s of %(cells)s.", **names),
        ngettext(
            "However this %(other)s is filled, it shades at least one of the outlined cells.",
            "However this %(other)s is filled, it shades at least %(count)s of the outlined cells.",
            limit.number,
            **names,
        ),
    )


def striking(fault: Fault, names: Names, count: int) -> Words:
    """Some of a clue's ways, as many as `count`, break a rule of the wall."""
    match fault:
        case Fault.BLOCK:
            return Words(
                _("The %(clue)s at %(place)s must not fill the 2×2 block at %(at)s.", **names),
                ngettext(
                    "The crossed-out way for this %(clue)s would fill this 2×2 block.",
                    "Each crossed-out way for this %(clue)s would fill this 2×2 block.",
                    count,
                    **names,
                ),
            )
        case Fault.SEALED:
            return Words(
                _("The %(clue)s at %(place)s must not trap a run at %(at)s.", **names),
                ngettext(
                    "The crossed-out way for this %(clue)s would cut the outlined shading off from "
                    "the wall.",
                    "Each crossed-out way for this %(clue)s would cut some shading off from the "
                    "wall, like this.",
                    count,
                    **names,
                ),
            )
        case Fault.SHUT:
            return Words(
                _(
                    "Some ways to fit the %(clue)s at %(place)s leave the wall at %(at)s no exit "
                    "but %(exits)s.",
                    **names,
                ),
                ngettext(
                    "The crossed-out way for this %(clue)s lets the outlined wall out only where "
                    "an arrow points.",
                    "Each crossed-out way for this %(clue)s lets the outlined wall out only like "
                    "this, where an arrow points.",
                    count,
                    **names,
                ),
            )
    return Words(
        _("The %(clue)s at %(place)s must not cut off the wall at %(at)s.", **names),
        ngettext(
            "The crossed-out way for this %(clue)s would cut the outlined wall off from the rest.",
            "Each crossed-out way for this %(clue)s would cut off the outlined wall, like this.",
            count,
            **names,
        ),
    )


def objecting(limit: Limit | None, names: Names, count: int) -> Words:
    """Some of a clue's ways, as many as `count`, do not suit its neighbour."""
    text = ngettext(
        "That rules out %(count)s way to fit the %(clue)s at %(place)s.",
        "That rules out %(count)s ways to fit the %(clue)s at %(place)s.",
        count,
        **names,
    )
    if limit is None:
        caption = ngettext(
            "The crossed-out way for this %(clue)s would fill those cells differently.",
            "Each crossed-out way for this %(clue)s would fill those cells differently.",
            count,
            **names,
        )
    elif limit.at_most:
        caption = ngettext(
            "The crossed-out way for this %(clue)s would shade too many of those cells.",
            "Each crossed-out way for this %(clue)s would shade too many of those cells.",
            count,
            **names,
        )
    else:
        caption = ngettext(
            "The crossed-out way for this %(clue)s would shade too few of those cells.",
            "Each crossed-out way for this %(clue)s would shade too few of those cells.",
            count,
            **names,
        )
    return Words(text, caption)


def failing(fault: Fault, names: Names, count: int) -> Words:
    """Some of the ways that a supposition left, as many as `count`, fail."""
    names = {**names, "struck": count}
    match fault:
        case Fault.BLOCK:
            return Words(
                _("In %(struck)s of them, the 2×2 block at %(at)s would be filled.", **names),
                ngettext(
                    "This way would fill this 2×2 block.",
                    "These %(count)s ways would fill this 2×2 block.",
                    count,
                ),
            )
        case Fault.SEALED:
            return Words(
                _("In %(struck)s of them, a run at %(at)s would be trapped.", **names),
                ngettext(
                    "This way would cut the outlined shading off from the wall.",
                    "Each of these %(count)s ways would cut some shading off, like this.",
                    count,
                ),
            )
        case Fault.CUT:
            return Words(
                _("In %(struck)s of them, the wall at %(at)s would be cut off.", **names),
                ngettext(
                    "This way would cut off the outlined wall.",
                    "Each of these %(count)s ways would cut off the outlined wall, like this.",
                    count,
                ),
            )
        case Fault.SHUT:
            return Words(
                _(
                    "In %(struck)s of them, the wall at %(at)s would have no exit but %(exits)s.",
                    **names,
                ),
                ngettext(
                    "This way lets the outlined wall out only where an arrow points.",
                    "Each of these %(count)s ways lets the outlined wall out only like this, where "
                    "an arrow points.",
                    count,
                ),
            )
        case Fault.CLUE:
            return Words(
                _("In %(struck)s of them, the %(other)s at %(site)s could not fit.", **names),
                ngettext(
                    "This way would not suit that %(other)s.",
                    "These %(count)s ways would not suit that %(other)s.",
                    count,
                    **names,
                ),
            )


def surviving(shade: int, dot: int, names: Names, ways: int) -> Words:
    text = _("Every way left for the %(clue)s at %(place)s makes %(cell)s %(mark)s.", **names)
    if ways == 1 and shade and dot:
        caption = _("That leaves this %(clue)s only one way, with these dots and shading.", **names)
        return Words(text, caption)
    return Words(text, _agreed_caption(shade, dot, names))


def exhausted(names: Names) -> Words:
    return Words(
        _("No way is left, so %(cell)s must be %(mark)s.", **names),
        _("Every way fails if this cell is %(wrong)s, so it must be %(mark)s.", **names),
    )


def in_this_way(names: Names) -> Message:
    return _("In this way to fit the %(clue)s at %(place)s, %(cell)s is %(mark)s.", **names)


def split_text(pattern: Pattern, faults: set[Fault], names: Names) -> Message:
    """The whole of a split in two sentences. `other` is a second clue, where it has one."""
    if pattern is guide.NEIGHBOURS:
        return _(
            "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s and the %(other)s at %(site)s "
            "could not both fit. So it must be %(mark)s.",
            **names,
        )
    if pattern in (guide.PAIR_BLOCK, guide.PAIR_EXIT):
        return _shared_text(faults, names)
    if not faults & CUTS:
        return _(
            "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s would have to fill a 2×2 block. "
            "So it must be %(mark)s.",
            **names,
        )
    if faults & {Fault.BLOCK, Fault.SHUT}:
        return _(
            "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s would force a 2×2 block or cut "
            "off part of the wall. So it must be %(mark)s.",
            **names,
        )
    return _(
        "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s would cut off part of the wall. "
        "So it must be %(mark)s.",
        **names,
    )


def _shared_text(faults: set[Fault], names: Names) -> Message:
    if not faults & CUTS:
        return _(
            "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s and the clues near it could fit "
            "only by filling a 2×2 block. So it must be %(mark)s.",
            **names,
        )
    if faults & {Fault.BLOCK, Fault.SHUT}:
        return _(
            "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s and the clues near it would "
            "force a 2×2 block or cut off part of the wall. So it must be %(mark)s.",
            **names,
        )
    return _(
        "If %(cell)s were %(wrong)s, the %(clue)s at %(place)s and the clues near it would cut off "
        "part of the wall. So it must be %(mark)s.",
        **names,
    )
