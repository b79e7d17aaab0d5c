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


def deduction_caption(deduction: Deduction, names: Names) -> Message:
    count = (deduction.shade | deduction.dot).bit_count()
    match deduction.form:
        case Form.ZERO:
            return _("A 0 has no shaded cell around it.")
        case Form.FINISHED:
            return _("This %(clue)s is complete, so the rest of its ring is unshaded.", **names)
        case Form.FILLED:
            return _("This %(clue)s needs every free cell around it.", **names)
        case Form.ONE_WAY:
            return _("This %(clue)s fits in only one way.", **names)
        case Form.LONG_RUN:
            return ngettext(
                "Shading this cell would make a run too long for this %(clue)s.",
                "Shading either end would make this run too long for this %(clue)s.",
                count,
                **names,
            )
        case Form.AGREED:
            return _agreed_caption(deduction.shade, deduction.dot, names)
        case Form.POOL:
            return _("Shading this cell would fill a 2×2 block, so it takes a dot.")
        case Form.POCKET:
            return ngettext(
                "This cell is fenced off from the wall, so it is unshaded.",
                "These cells are fenced off from the wall, so they are unshaded.",
                count,
            )
        case Form.EXIT:
            return _("The wall in the outline can join the rest only along the arrow.")


def _agreed_caption(shade: int, dot: int, names: Names) -> Message:
    count = (shade | dot).bit_count()
    if shade and dot:
        return _("Every way left for this %(clue)s agrees on the outlined cells.", **names)
    if shade:
        return ngettext(
            "Every way left for this %(clue)s shades this cell.",
            "Every way left for this %(clue)s shades the outlined cells.",
            count,
            **names,
        )
    return ngettext(
        "No way left for this %(clue)s shades this cell.",
        "No way left for this %(clue)s shades the outlined cells.",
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
    caption = ngettext(
        "If this cell were %(wrong)s, this %(clue)s would force the outlined mark.",
        "If this cell were %(wrong)s, this %(clue)s would force the outlined marks.",
        (shade | dot).bit_count(),
        **names,
    )
    return Words(text, caption)


def link(lattice: Lattice, deduction: Deduction, names: Names) -> Words:
    shade, dot = deduction.shade, deduction.dot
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
                _("Then the wall could not reach the outlined cells."),
            )
        case Form.EXIT:
            return Words(
                _("Then the wall at %(wall)s would have to leave through %(cells)s.", **names),
                _("Then the wall in the outline could get out only along the arrow."),
            )
        case Form.FINISHED:
            return Words(
                _(
                    "Then the %(clue)s at %(place)s would be complete, leaving %(cells)s unshaded.",
                    **names,
                ),
                _("Then this %(clue)s would be complete, which gives the outlined dots.", **names),
            )
    if shade and dot:
        names |= {"shaded": places(lattice, shade), "unshaded": places(lattice, dot)}
        return Words(
            _("Then the %(clue)s at %(place)s would shade %(shaded)s, not %(unshaded)s.", **names),
            _("Then this %(clue)s would force the outlined marks.", **names),
        )
    names["mark"] = shading(bool(shade))
    return Words(
        _("Then the %(clue)s at %(place)s would need %(cells)s %(mark)s.", **names),
        ngettext(
            "Then this %(clue)s would need the outlined cell %(mark)s.",
            "Then this %(clue)s would need the outlined cells %(mark)s.",
            count,
            **names,
        ),
    )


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
                _("That would trap the outlined run, away from the wall."),
            )
        case Fault.CUT:
            return Words(
                _("That would cut the wall at %(at)s off from the rest.", **names),
                _("That would cut the outlined wall off from the rest."),
            )
        case Fault.SHUT:
            return Words(
                _("Then the wall at %(at)s could get out only by filling a 2×2 block.", **names),
                _("Then the outlined wall could get out only by filling a 2×2 block."),
            )
        case Fault.CLUE:
            return Words(
                _("That would leave the %(other)s at %(site)s no way to fit.", **names),
                _("That would leave this %(other)s no way to fit.", **names),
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
        _("So %(cell)s must be %(mark)s.", **names), _("So this cell must be %(mark)s.", **names)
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
                "This %(other)s allows shading in only one of the outlined cells.",
                "This %(other)s allows shading in at most %(count)s of the outlined cells.",
                limit.number,
                **names,
            ),
        )
    return Words(
        _("The %(other)s at %(site)s must shade at least %(number)s of %(cells)s.", **names),
        ngettext(
            "This %(other)s must shade at least one of the outlined cells.",
            "This %(other)s must shade at least %(count)s of the outlined cells.",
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
                    "One way to fit this %(clue)s would fill this 2×2 block.",
                    "Some ways to fit this %(clue)s would fill this 2×2 block.",
                    count,
                    **names,
                ),
            )
        case Fault.SEALED:
            return Words(
                _("The %(clue)s at %(place)s must not trap a run at %(at)s.", **names),
                ngettext(
                    "One way to fit this %(clue)s would trap the outlined run, away from the wall.",
                    "Some ways to fit this %(clue)s would trap the outlined run, away from the "
                    "wall.",
                    count,
                    **names,
                ),
            )
        case Fault.SHUT:
            return Words(
                _(
                    "The %(clue)s at %(place)s must leave the wall at %(at)s an exit that fills no "
                    "2×2 block.",
                    **names,
                ),
                ngettext(
                    "One way to fit this %(clue)s leaves the outlined wall only an exit that "
                    "fills a 2×2 block.",
                    "Some ways to fit this %(clue)s leave the outlined wall only an exit that "
                    "fills a 2×2 block.",
                    count,
                    **names,
                ),
            )
    return Words(
        _("The %(clue)s at %(place)s must not cut off the wall at %(at)s.", **names),
        ngettext(
            "One way to fit this %(clue)s would cut off the outlined wall.",
            "Some ways to fit this %(clue)s would cut off the outlined wall.",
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
            "One way to fit this %(clue)s would fill those cells differently.",
            "Some ways to fit this %(clue)s would fill those cells differently.",
            count,
            **names,
        )
    elif limit.at_most:
        caption = ngettext(
            "One way to fit this %(clue)s would shade too many of those cells.",
            "Some ways to fit this %(clue)s would shade too many of those cells.",
            count,
            **names,
        )
    else:
        caption = ngettext(
            "One way to fit this %(clue)s would shade too few of those cells.",
            "Some ways to fit this %(clue)s would shade too few of those cells.",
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
                    "This way would trap the outlined run, away from the wall.",
                    "These %(count)s ways would trap the outlined run, away from the wall.",
                    count,
                ),
            )
        case Fault.CUT:
            return Words(
                _("In %(struck)s of them, the wall at %(at)s would be cut off.", **names),
                ngettext(
                    "This way would cut off the outlined wall.",
                    "These %(count)s ways would cut off the outlined wall.",
                    count,
                ),
            )
        case Fault.SHUT:
            return Words(
                _(
                    "In %(struck)s of them, the wall at %(at)s would have no exit but a 2×2 block.",
                    **names,
                ),
                ngettext(
                    "This way leaves the outlined wall only an exit that fills a 2×2 block.",
                    "These %(count)s ways leave the outlined wall only an exit that fills a 2×2 "
                    "block.",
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
    if ways == 1:
        return Words(text, _("That leaves this %(clue)s only one way.", **names))
    return Words(text, _agreed_caption(shade, dot, names))


def exhausted(names: Names) -> Words:
    return Words(
        _("No way is left, so %(cell)s must be %(mark)s.", **names),
        _("No way is left, so this cell must be %(mark)s.", **names),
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
