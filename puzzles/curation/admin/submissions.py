"""The form by which a curator accepts or declines a setter's puzzle."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from puzzles.catalog.models import Puzzle
from puzzles.curation import submissions
from puzzles.curation.admin.model_admin import log
from puzzles.curation.admin.stale_forms import confirmed
from puzzles.curation.collections import collection_named, move
from puzzles.curation.errors import RefusedError
from puzzles.formats.entries import MAX_CREDIT, MAX_TITLE, plain_text
from puzzles.formats.sources import MAX_NAME
from puzzles.studio.models import Publication
from puzzles.studio.models.publications import LONGEST_REPLY

ANSWERS = ("accept", "decline")


class SubmissionForm(forms.Form):
    title = forms.CharField(max_length=MAX_TITLE, required=False)
    credit = forms.CharField(max_length=MAX_CREDIT, required=False)
    collection_name = forms.CharField(
        label="Collection",
        max_length=MAX_NAME,
        required=False,
        widget=forms.TextInput({"list": "collections"}),
        help_text="New or existing. Leave it empty to keep the puzzle for a daily.",
    )
    reply = forms.CharField(
        label="Reply to the setter",
        max_length=LONGEST_REPLY,
        required=False,
        widget=forms.Textarea({"rows": 2}),
    )

    @classmethod
    def about(cls, submission: Publication) -> "SubmissionForm":
        # The puzzle's own page has fields of the same names.
        return cls(initial=submission.caption._asdict(), auto_id="submission_%s")


def answer(request: HttpRequest, verb: str, puzzle: Puzzle) -> bool:
    """Do it, log it and say so. Return False if it could not be done."""
    try:
        _answer(request, verb, puzzle)
    except RefusedError as error:
        messages.error(request, str(error))
        return False
    return True


def _answer(request: HttpRequest, verb: str, puzzle: Puzzle) -> None:
    form, submission = SubmissionForm(request.POST), submissions.submission_of(puzzle)
    if submission is None or str(submission.pk) != request.POST.get("submission"):
        raise RefusedError(submissions.NO_LONGER_WAITING)
    if not form.is_valid():
        faults = (f"{field.label}: {error}" for field in form for error in field.errors)
        raise RefusedError(" ".join(faults))
    typed = form.cleaned_data
    if verb == "decline":
        submissions.decline(submission, typed["reply"])
        done = f"Declined puzzle {puzzle.pk}."
    else:
        words = plain_text(typed["title"], MAX_TITLE), plain_text(typed["credit"], MAX_CREDIT)
        submissions.accept(submission, *words, typed["reply"])
        done = f"Accepted puzzle {puzzle.pk}."
        if name := plain_text(typed["collection_name"], MAX_NAME):
            collection = collection_named(name)
            move(Puzzle.objects.filter(pk=puzzle.pk), collection, confirmed(request))
            done += f" Moved it to “{collection}”."
    log(request, [puzzle], done)
    messages.success(request, f"{done} Its setter can see that now.")
