"""What a report form needs to know."""

from django import template

from puzzles.curation.models import MAX_NOTE, Reason

register = template.Library()
register.simple_tag(lambda: Reason.choices, name="report_reasons")
register.simple_tag(lambda: MAX_NOTE, name="longest_note")
