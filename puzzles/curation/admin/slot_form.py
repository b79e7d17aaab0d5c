from typing import Any

from django import forms
from django.http import QueryDict

from puzzles.catalog.models import Slot
from puzzles.catalog.series import Series
from puzzles.curation.admin.fields import GradeField, SizeField
from puzzles.curation.errors import RefusedError
from puzzles.curation.week_patterns import ensure_suits
from puzzles.engine.guide import Kind


class SlotForm(forms.Form):
    """One weekday of a series' pattern."""

    size = SizeField(widget=forms.TextInput({"aria-label": "Size, such as 12x12", "size": 6}))
    difficulty = GradeField(widget=forms.Select({"aria-label": "Difficulty"}))

    def __init__(self, slot: Slot, data: QueryDict | None) -> None:
        initial: dict[str, Any] = {"size": str(slot.size), "difficulty": slot.difficulty}
        super().__init__(data, initial=initial, prefix=str(slot.weekday))
        self.slot = slot

    @property
    def kind(self) -> Kind:
        return Kind(self.cleaned_data["size"], self.cleaned_data["difficulty"])

    def clean(self) -> None:
        if self.errors or self.kind == self.slot.kind:
            return
        try:
            ensure_suits(self.slot.rules, Series(self.slot.series), self.kind)
        except RefusedError as refusal:
            raise forms.ValidationError(str(refusal)) from None
