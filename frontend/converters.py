from puzzles.engine.genre import Genre
from puzzles.genres import genre_names, get_genre


class GenreConverter:
    """Gives a view the genre that its path names. Any other name matches no page."""

    regex = "|".join(genre_names())

    def to_python(self, value: str) -> Genre:
        return get_genre(value)

    def to_url(self, value: Genre | str) -> str:
        return value if isinstance(value, str) else value.name
