"""The engine's sentences, in the active language."""

import re

from django.utils import translation
from rest_framework import serializers

from puzzles.engine.messages import render


def sentence(text: str) -> str:
    """Call it before `str` or any formatting, which leave only a `Message`'s English."""
    return render(text, translation)


def close_up(text: str) -> str:
    """Drops the space between sentences after a full-width stop, which has its own."""
    return re.sub(r"(?<=[\u3002\uff01\uff1f])\s+", "", text)


class SentenceField(serializers.CharField):
    def to_representation(self, value: str) -> str:
        return sentence(value)
