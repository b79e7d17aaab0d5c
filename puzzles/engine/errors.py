class PuzzleError(ValueError):
    """Something is wrong with a puzzle or a request for one. The message is fit to show."""

    @property
    def sentence(self) -> str:
        """The message, as a `Message` if it was raised with one, so that it can be translated."""
        return self.args[0] if len(self.args) == 1 and isinstance(self.args[0], str) else str(self)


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
