import copy
import pickle

import pytest

from puzzles.engine.messages import _, ngettext, place, render


class Shouting:
    def gettext(self, message):
        return message.replace("row ", "ROW ").replace("Look", "LOOK")

    def ngettext(self, singular, plural, number):
        return f"{plural}!"


def test_a_message_reads_as_english_and_renders_with_its_names_in_another_language():
    message = _("Look at %(cell)s.", cell=place((0, 2)))

    assert message == "Look at row 1, column 3."
    assert render(message, Shouting()) == "LOOK at ROW 1, column 3."


def test_the_catalogue_chooses_a_plural_form():
    message = ngettext("%(count)s way", "%(count)s ways", 1)

    assert (message, render(message, Shouting())) == ("1 way", "1 ways!")


def test_a_plain_sentence_passes_through_any_catalogue():
    assert render("Look at 100% of it.", Shouting()) == "Look at 100% of it."


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda text: pickle.loads(pickle.dumps(text))])
def test_a_message_keeps_its_key_when_it_is_copied_or_sent_to_another_process(clone):
    message = _("Look at %(cell)s.", cell=place((0, 2)))

    assert render(clone(message), Shouting()) == "LOOK at ROW 1, column 3."
