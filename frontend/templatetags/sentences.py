"""`{{ pattern.title|sentence }}` puts one of the engine's sentences in the reader's language."""

from django import template

from shakaserver.lib.sentences import close_up, sentence

register = template.Library()
register.filter(sentence)
register.filter(close_up, is_safe=True)
