"""What players may call themselves, and what guests are called."""

from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

# ASCII rules out look-alike letters, and folds case the same way in every database. With no
# space, colon or @, a name cannot pass for a guest's or for an email address.
validate_name = RegexValidator(
    r"\A[A-Za-z0-9._-]+\Z",
    _("Use only the letters A to Z, digits, full stops, hyphens and underscores."),
)

# The two lengths share no factor, so every pair is used before any comes round again.
ADJECTIVES = (  # noqa: SIM905
    "Agile Amber Bold Brave Breezy Bright Brisk Calm Cheery Clever Cosy Curious Dapper Daring "
    "Deft Eager Fair Gentle Glad Golden Handy Happy Hardy Jolly Keen Kind Lively Lucky Mellow "
    "Merry Mighty Nimble Noble Patient Plucky Quick Quiet Ready Silver Snowy Spry Steady Sunny "
    "Swift Tidy Wise Witty"
).split()
ANIMALS = (  # noqa: SIM905
    "Alpaca Badger Bison Cheetah Crane Dolphin Egret Falcon Ferret Finch Fox Gazelle Gecko "
    "Giraffe Hare Hedgehog Heron Ibis Jaguar Kestrel Kiwi Koala Lemur Llama Lynx Magpie Marmot "
    "Meerkat Moose Narwhal Newt Ocelot Otter Owl Panda Pelican Penguin Puffin Quokka Raven Robin "
    "Seal Tapir Toucan Turtle Walrus Wombat Zebra"
).split()


def guest_name(number: int) -> str:
    return f"{ADJECTIVES[number % len(ADJECTIVES)]} {ANIMALS[number % len(ANIMALS)]}"
