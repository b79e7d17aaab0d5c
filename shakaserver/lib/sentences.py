"""The engine's sentences, in the active language."""

from django.utils import translation
from rest_framework import serializers

from puzzles.engine.messages import render


def sentence(text: str) -> str:
    """Call it before `str` or any formatting, which leave only a `Message`'s English."""
    return render(text, translation)


class SentenceField(serializers.CharField):
    def to_representation(self, value: str) -> str:
        return sentence(value)
