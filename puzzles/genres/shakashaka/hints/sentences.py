"""What each slide says: a caption that points at the picture, and a text that names its cells."""

from typing import NamedTuple

from puzzles.engine.messages import _, ngettext


class Words(NamedTuple):
    caption: str
    text: str


def opening(cell: str, other: str) -> Words:
    return Words(
        _("To settle the yellow cell, first rule out a mark in the blue one."),
        _("To settle %(cell)s, first rule out a mark at %(other)s.", cell=cell, other=other),
    )


def close_or_white(cell: str) -> Words:
    return Words(
        _("White covers at least this diamond, so the cell has the blue triangle or none."),
        _("A diamond covers %(cell)s, which either closes it or stays white.", cell=cell),
    )


def zero(clue: str, cell: str) -> Words:
    return Words(
        _("No triangle goes beside a 0, so its neighbours stay white."),
        _("The 0 at %(clue)s allows no triangle, so %(cell)s stays white.", clue=clue, cell=cell),
    )


def full(number: int, clue: str, cell: str, promised: int) -> Words:
    if promised:
        return Words(
            ngettext(
                "The marked cell must hold a triangle, which completes this %(number)s, "
                "so the rest stay white.",
                "The marked cells must hold triangles, which complete this %(number)s, "
                "so the rest stay white.",
                promised,
                number=number,
            ),
            _(
                "That triangle completes the %(number)s at %(clue)s, so %(cell)s stays white.",
                number=number,
                clue=clue,
                cell=cell,
            ),
        )
    return Words(
        _(
            "This %(number)s already has all it needs, so its other neighbours stay white.",
            number=number,
        ),
        _(
            "The %(number)s at %(clue)s already has all it needs, so %(cell)s stays white.",
            number=number,
            clue=clue,
            cell=cell,
        ),
    )


def needed(number: int, clue: str, cell: str) -> Words:
    return Words(
        _(
            "This %(number)s has no neighbour to spare, so this cell needs a triangle.",
            number=number,
        ),
        _(
            "The %(number)s at %(clue)s has no neighbour to spare, so %(cell)s needs a triangle.",
            number=number,
            clue=clue,
            cell=cell,
        ),
    )


def needed_one_way(number: int, clue: str, cell: str, mark: str, is_group: bool) -> Words:
    if is_group:
        return Words(
            _(
                "This %(number)s needs all these cells, and each triangle must open away "
                "from the walls.",
                number=number,
            ),
            _(
                "The %(number)s at %(clue)s needs %(cell)s, where only %(mark)s opens "
                "away from the walls.",
                number=number,
                clue=clue,
                cell=cell,
                mark=mark,
            ),
        )
    return Words(
        _(
            "This %(number)s needs a triangle here, and only this one opens away from the walls.",
            number=number,
        ),
        _(
            "The %(number)s at %(clue)s needs %(cell)s, where only %(mark)s opens away "
            "from the walls.",
            number=number,
            clue=clue,
            cell=cell,
            mark=mark,
        ),
    )


def turn_at_frame(edge: str, cell: str) -> Words:
    return Words(
        _("This edge meets the frame, so it turns here."),
        _("The edge at %(edge)s meets the frame, so it turns at %(cell)s.", edge=edge, cell=cell),
    )


def turn_at_black(edge: str, cell: str) -> Words:
    return Words(
        _("This edge is blocked straight ahead, so it turns here."),
        _(
            "The edge at %(edge)s is blocked straight ahead, so it turns at %(cell)s.",
            edge=edge,
            cell=cell,
        ),
    )


def turn_at_dot(edge: str, cell: str) -> Words:
    return Words(
        _("A dot stops this edge from going straight on, so it turns here."),
        _(
            "A dot lies ahead of the edge at %(edge)s, so it turns at %(cell)s.",
            edge=edge,
            cell=cell,
        ),
    )


def turn_early(edge: str, cell: str) -> Words:
    return Words(
        _("Straight on, the red triangle has no room for its diamond of white, so the edge turns."),
        _(
            "The next triangle in line with %(edge)s does not fit, so the edge turns at %(cell)s.",
            edge=edge,
            cell=cell,
        ),
    )


def failed_try(edge: str, is_turn: bool) -> Words:
    if is_turn:
        return Words(
            _("If this edge turned, its white would need the red area, which is blocked."),
            _("The edge at %(edge)s has no room to turn.", edge=edge),
        )
    return Words(
        _("If this edge went straight on, its white would need the red area, which is blocked."),
        _("The edge at %(edge)s has no room to go straight on.", edge=edge),
    )


def turn_instead(edge: str, cell: str) -> Words:
    return Words(
        _("With the red triangle ruled out, the edge cannot go straight on, so it turns here."),
        _("With that ruled out, the edge at %(edge)s must turn at %(cell)s.", edge=edge, cell=cell),
    )


def turn_at_diamond(edge: str, cell: str) -> Words:
    return Words(
        _("Going straight on would cut into the other diamond, so this edge turns here."),
        _(
            "The edge at %(edge)s would cut into a diamond, so it turns at %(cell)s.",
            edge=edge,
            cell=cell,
        ),
    )


def straight_instead(edge: str, cell: str) -> Words:
    return Words(
        _("With the red triangle ruled out, the edge cannot turn, so it goes straight on."),
        _(
            "With that ruled out, the edge at %(edge)s goes straight on at %(cell)s.",
            edge=edge,
            cell=cell,
        ),
    )


def turn_in_needed_cell(edge: str, cell: str) -> Words:
    return Words(
        _("The only triangle that fits against this edge is the one that turns it."),
        _(
            "The edge at %(edge)s must turn at %(cell)s, since that cell needs a triangle.",
            edge=edge,
            cell=cell,
        ),
    )


def close_diamond(cell: str) -> Words:
    return Words(
        _("This diamond has no room to grow, so its fourth side closes it."),
        _("The diamond has no room to grow, so its fourth side is at %(cell)s.", cell=cell),
    )


def straight_past_dot(edge: str, cell: str) -> Words:
    return Words(
        _("This slanted edge cannot turn into the dotted cell, so it goes straight on."),
        _(
            "A dot stops the edge at %(edge)s from turning, so it goes straight on at %(cell)s.",
            edge=edge,
            cell=cell,
        ),
    )


def straight(edge: str, cell: str) -> Words:
    return Words(
        _("The triangle that would turn this edge has no room, so the edge goes straight on."),
        _(
            "The edge at %(edge)s has no room to turn, so it goes straight on at %(cell)s.",
            edge=edge,
            cell=cell,
        ),
    )


def inside(edge: str, cell: str) -> Words:
    return Words(
        _("The arrow’s edge needs a white rectangle at least this big, so this cell stays white."),
        _(
            "The long edge at %(edge)s has %(cell)s inside its rectangle, so that stays white.",
            edge=edge,
            cell=cell,
        ),
    )


def opposite(edge: str, cell: str) -> Words:
    return Words(
        _("Opposite sides of a rectangle are equally long, so the shorter one goes on."),
        _(
            "The side opposite %(edge)s must be as long, so it goes on at %(cell)s.",
            edge=edge,
            cell=cell,
        ),
    )


def width(cell: str, mark: str) -> Words:
    return Words(
        _("This rectangle would hit something if it grew any wider, so it closes here."),
        _(
            "The rectangle has no room to grow wider, so %(mark)s closes it at %(cell)s.",
            mark=mark,
            cell=cell,
        ),
    )


def no_room(cell: str, mark: str, dots: int) -> Words:
    if dots > 1:
        return Words(
            _("This triangle is out: its rectangle must take in the dots, and then does not fit."),
            _(
                "At %(cell)s, dots would stretch the rectangle of %(mark)s until it has no room.",
                cell=cell,
                mark=mark,
            ),
        )
    if dots:
        return Words(
            _("This triangle is out: its rectangle must take in the dot, and then does not fit."),
            _(
                "At %(cell)s, a dot would stretch the diamond of %(mark)s to where it has no room.",
                cell=cell,
                mark=mark,
            ),
        )
    return Words(
        _("This triangle is out: even its smallest diamond of white does not fit."),
        _("At %(cell)s, %(mark)s has no room for its diamond.", cell=cell, mark=mark),
    )


def cramped_fix(cell: str, mark: str, dots: int) -> Words:
    if dots:
        caption = ngettext(
            "This one cannot fix the L: its rectangle must take in the dot, and does not fit.",
            "This one cannot fix the L: its rectangle must take in the dots, and does not fit.",
            dots,
        )
    else:
        caption = _("This one cannot fix the L: even its smallest diamond of white does not fit.")
    return Words(caption, no_room(cell, mark, dots).text)


def sharp(cell: str, triangles: int) -> Words:
    return Words(
        ngettext(
            "This triangle is out: it would make a sharp corner, which no rectangle has.",
            "These triangles are out: each would make a sharp corner, as pictured.",
            triangles,
        ),
        ngettext(
            "A triangle that opens onto the wall at %(cell)s would make a sharp corner.",
            "Triangles that open onto the walls at and near %(cell)s would make sharp corners.",
            triangles,
            cell=cell,
        ),
    )


def sharp_fix(text: str, triangles: int, are_all: bool) -> Words:
    if are_all:
        caption = ngettext(
            "Only this triangle could fix the L, but it makes a sharp corner, so none can.",
            "Only these could fix the L, but each makes a sharp corner, as pictured, so none can.",
            triangles,
        )
    else:
        caption = ngettext(
            "This triangle cannot fix the L: it makes a sharp corner, which no rectangle has.",
            "These triangles cannot fix the L: each makes a sharp corner, as pictured.",
            triangles,
        )
    return Words(caption, text)


def bare_bend(cell: str, mark: str, is_dot: bool) -> Words:
    if is_dot:
        return Words(
            _("A dot here bends the white into an L, so it is out unless a triangle can fix that."),
            _("A dot at %(cell)s would leave an L of white for a triangle to fix.", cell=cell),
        )
    return Words(
        _("This triangle leaves an L of white, so it is out unless another can fix that."),
        _(
            "At %(cell)s, %(mark)s would leave an L for another triangle to fix.",
            cell=cell,
            mark=mark,
        ),
    )


def bare_pair(number: int, first: str, second: str) -> Words:
    return Words(
        _("Two dots bend the white into an L, so one is out unless a triangle can fix that."),
        not_both_white(number, first, second).text,
    )


def dead_end(cell: str, mark: str) -> Words:
    return Words(
        _("The blue triangle is out: its edge could neither turn nor go straight on."),
        _(
            "At %(cell)s, the edge of %(mark)s could neither turn nor go straight on.",
            cell=cell,
            mark=mark,
        ),
    )


def bend(cell: str, misfits: int) -> Words:
    if misfits:
        return Words(
            ngettext(
                "A dot here is out: it leaves an L of white, which the red triangle cannot fix.",
                "A dot here is out: it leaves an L of white, which the red triangles cannot fix.",
                misfits,
            ),
            _("A dot at %(cell)s would leave an L of white that no triangle can fix.", cell=cell),
        )
    return Words(
        _("A dot here is out: it would bend the white into an L, which is no rectangle."),
        _("A dot at %(cell)s would bend the white into an L.", cell=cell),
    )


def corner(cell: str, mark: str, misfits: int) -> Words:
    if misfits:
        return Words(
            ngettext(
                "A triangle must stop this L of white: with the red one out, only this one can.",
                "A triangle must stop this L of white: with the red ones out, only this one can.",
                misfits,
            ),
            _(
                "Only %(mark)s at %(cell)s can stop an L of white, as no other cell has room to.",
                mark=mark,
                cell=cell,
            ),
        )
    return Words(
        _("The white would bend into an L at this corner, and only this triangle stops it."),
        _(
            "Only %(mark)s at %(cell)s stops the white from bending into an L.",
            mark=mark,
            cell=cell,
        ),
    )


def trap(cell: str, mark: str, misfits: int) -> Words:
    if misfits:
        return Words(
            ngettext(
                "The blue triangle is out: it leaves an L of white, which the red one cannot fix.",
                "The blue triangle is out: it leaves an L of white, which the red ones cannot fix.",
                misfits,
            ),
            _(
                "At %(cell)s, %(mark)s would leave an L of white that no triangle can fix.",
                cell=cell,
                mark=mark,
            ),
        )
    return Words(
        _("The blue triangle is out: it would bend the white into an L, which is no rectangle."),
        _("At %(cell)s, %(mark)s would leave an L of white.", cell=cell, mark=mark),
    )


def stranded(cell: str, mark: str, other: str) -> Words:
    return Words(
        _("With this mark, no triangle in the marked cell has anywhere for its edge to go."),
        _(
            "With %(mark)s at %(cell)s, no triangle at %(other)s has anywhere for its edge to go.",
            mark=mark,
            cell=cell,
            other=other,
        ),
    )


def not_both_white(number: int, first: str, second: str) -> Words:
    return Words(
        _(
            "Two dots would leave an L of white round this %(number)s, so one of the two "
            "is a triangle.",
            number=number,
        ),
        _(
            "Dots at both %(first)s and %(second)s would bend the white round the %(number)s.",
            first=first,
            second=second,
            number=number,
        ),
    )


def used_up(number: int, clue: str, cell: str) -> Words:
    return Words(
        _(
            "A triangle in either marked cell completes this %(number)s, "
            "so its other neighbours stay white.",
            number=number,
        ),
        _(
            "A triangle in one of those completes the %(number)s at %(clue)s, so %(cell)s "
            "stays white.",
            number=number,
            clue=clue,
            cell=cell,
        ),
    )


def would_run_on(cell: str, is_struck: bool) -> Words:
    return Words(
        _("An edge here could not turn into the red triangle, so it would go straight on.")
        if is_struck
        else _("An edge here would have no way to turn, so it would go straight on."),
        _("An edge at %(cell)s could not turn, so it would go straight on.", cell=cell),
    )


def passing(number: int, clue: str, cell: str) -> Words:
    return Words(
        _(
            "The framed triangle is out: it must run on, giving the %(number)s one too many.",
            number=number,
        ),
        _(
            "An edge at %(cell)s could not turn, and going on would give the %(number)s "
            "at %(clue)s too many triangles.",
            number=number,
            clue=clue,
            cell=cell,
        ),
    )


def one_triangle_left(cell: str, mark: str, lacks_room: bool, are_sharp: bool) -> Words:
    if are_sharp:
        return Words(
            _("So the cell needs a triangle, and all but this one would make a sharp corner."),
            _("So %(cell)s needs a triangle, and only %(mark)s fits.", cell=cell, mark=mark),
        )
    if lacks_room:
        return Words(
            _("The cell needs a triangle, and only this one has room for its diamond."),
            _(
                "Only %(mark)s has room for its diamond at %(cell)s, which needs a triangle.",
                mark=mark,
                cell=cell,
            ),
        )
    return Words(
        _("So the cell needs a triangle, and this is the only one left that fits."),
        _("So %(cell)s needs a triangle, and only %(mark)s fits.", cell=cell, mark=mark),
    )


def no_triangle_left(cell: str, lacks_room: bool, is_alone: bool) -> Words:
    if lacks_room and is_alone:
        return Words(
            _("This triangle has no room, the rest make sharp corners, so the cell stays white."),
            _("No triangle at %(cell)s has room for its diamond, so it stays white.", cell=cell),
        )
    if lacks_room:
        return Words(
            _("This triangle has no room either, so none is left and the cell stays white."),
            _(
                "The last triangle at %(cell)s has no room for its diamond, so the cell "
                "stays white.",
                cell=cell,
            ),
        )
    if is_alone:
        return Words(
            _("Every triangle here would make a sharp corner, so the cell stays white."),
            _("Every triangle at %(cell)s would open onto a wall, so it stays white.", cell=cell),
        )
    return Words(
        _("Every other triangle here would make a sharp corner, so the cell stays white."),
        _("Every other triangle at %(cell)s would open onto a wall, so it stays white.", cell=cell),
    )


def all_four_out(cell: str) -> Words:
    return Words(
        _("That rules out all four triangles, so the cell stays white."),
        _("That rules out all four triangles at %(cell)s, so it stays white.", cell=cell),
    )


def one_triangle_closes(cell: str, mark: str) -> Words:
    return Words(
        _("White covers at least this diamond, so only the triangle that closes it fits here."),
        _("A diamond covers %(cell)s, so its triangle must be %(mark)s.", cell=cell, mark=mark),
    )


def cannot_close(cell: str, is_alone: bool) -> Words:
    if is_alone:
        return Words(
            _(
                "The triangle that would close the diamond here has no room, "
                "so the cell stays white."
            ),
            _(
                "A diamond covers %(cell)s and has no room to close there, so the cell "
                "stays white.",
                cell=cell,
            ),
        )
    return Words(
        _("The triangle that would close the diamond here is ruled out, so the cell stays white."),
        _(
            "With that ruled out, any triangle would cut the diamond over %(cell)s, "
            "so it stays white.",
            cell=cell,
        ),
    )


def suppose(cell: str, mark: str, is_dot: bool) -> Words:
    if is_dot:
        return Words(
            _("Suppose this cell stays white."), _("Suppose that %(cell)s stays white.", cell=cell)
        )
    return Words(
        _("Suppose this triangle goes here."),
        _("Suppose that %(mark)s goes at %(cell)s.", mark=mark, cell=cell),
    )


def suppose_and_turn(cell: str, mark: str) -> Words:
    return Words(
        _("Suppose a triangle goes here: its edge is then forced to turn like this."),
        _(
            "Suppose that %(mark)s goes at %(cell)s, and follow its edge round the forced turns.",
            mark=mark,
            cell=cell,
        ),
    )


def turns(first: str, last: str) -> Words:
    return Words(
        _("The edge is then forced to turn like this."),
        _(
            "The edge is then forced to turn, from %(first)s round to %(last)s.",
            first=first,
            last=last,
        ),
    )


def suppose_number(number: int, clue: str, cell: str) -> Words:
    return Words(
        _("Suppose this %(number)s gets what it lacks in the marked cells.", number=number),
        _(
            "Suppose that the %(number)s at %(clue)s is completed with a triangle at %(cell)s.",
            number=number,
            clue=clue,
            cell=cell,
        ),
    )


def agreed(pivot: str, cell: str) -> Words:
    return Words(
        _("Every case that works rules this mark out."),
        _(
            "Every case at %(pivot)s that works rules out the same mark at %(cell)s.",
            pivot=pivot,
            cell=cell,
        ),
    )


def too_many(number: int, clue: str) -> Words:
    return Words(
        _("Then this %(number)s has too many triangles, so the guess was wrong.", number=number),
        _(
            "Then the %(number)s at %(clue)s has too many triangles, so the guess was wrong.",
            number=number,
            clue=clue,
        ),
    )


def too_few(number: int, clue: str) -> Words:
    return Words(
        _(
            "Then this %(number)s cannot get enough triangles, so the guess was wrong.",
            number=number,
        ),
        _(
            "Then the %(number)s at %(clue)s cannot get enough triangles, so the guess was wrong.",
            number=number,
            clue=clue,
        ),
    )


def clash_bend(cell: str, misfits: int) -> Words:
    if misfits:
        return Words(
            _("Then no triangle fits to fix this L of white, so the guess was wrong."),
            _(
                "Then no triangle can fix the L of white at %(cell)s, so the guess was wrong.",
                cell=cell,
            ),
        )
    return Words(
        _("Then the white bends into an L here, so the guess was wrong."),
        _("Then the white bends into an L at %(cell)s, so the guess was wrong.", cell=cell),
    )


def clash_edge(cell: str) -> Words:
    return Words(
        _("Then this edge can neither turn nor go straight on, so the guess was wrong."),
        _(
            "Then the edge at %(cell)s can neither turn nor go straight on, so the guess "
            "was wrong.",
            cell=cell,
        ),
    )


def clash_room(cell: str) -> Words:
    return Words(
        _("Then this triangle has no room for its diamond, so the guess was wrong."),
        _(
            "Then the triangle at %(cell)s has no room for its diamond, so the guess was wrong.",
            cell=cell,
        ),
    )
