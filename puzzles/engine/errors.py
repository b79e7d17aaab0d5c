class PuzzleError(ValueError):
    """Something is wrong with a puzzle or a request for one. The message is fit to show."""


class UnknownGenreError(PuzzleError):
    pass


class GridError(PuzzleError):
    """A size, a grid or one of its clues is malformed."""


class MarksError(PuzzleError):
    """Marks do not fit their grid."""


class RecipeError(PuzzleError):
    """A request for a puzzle is outside what the genre offers."""


class BudgetError(PuzzleError):
    """A search ran out of work before it had an answer."""


class GenerationError(PuzzleError):
    """A valid request gave no puzzle within the work budget."""
