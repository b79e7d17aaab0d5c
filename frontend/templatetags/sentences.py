"""`{{ pattern.title|sentence }}` puts one of the engine's sentences in the reader's language."""

from django import template

from shakaserver.lib.sentences import sentence

register = template.Library()
register.filter(sentence)
