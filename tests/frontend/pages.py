"""The site's pages, and ways to read one."""

import json
import re
from html import unescape

from django.utils.html import strip_tags

from puzzles.genres import genre_names

GENRE_PAGES = [
    "/learn/{}/",
    "/how-to-play/{}/",
    "/drills/{}/",
    "/levels/{}/",
    "/levels/{}/1/",
    "/calendar/{}/",
    "/leaderboard/{}/",
    "/monthly/{}/",
]
PAGES = [
    "/",
    "/free/",
    "/progress/",
    "/settings/",
    "/clubs/",
    "/contests/",
    "/worksheet/",
    "/offline/",
    "/studio/",
    *(path.format(genre) for path in GENRE_PAGES for genre in genre_names()),
]


def words(response):
    """The text of a page's main part, as a screen reader has it."""
    main = re.search(r"<main.*</main>", response.text, re.DOTALL)[0]
    main = re.sub(r'<(span|small|strong) [^>]*aria-hidden="true">.*?</\1>', "", main)
    main = re.sub(r'<(a|button) [^>]*aria-label="([^"]*)">.*?</\1>', r" \2 ", main)
    return " ".join(unescape(strip_tags(main.replace("<", " <"))).split())


def links(response):
    return {unescape(url) for url in re.findall(r'<a [^>]*href="([^"]*)"', response.text)}


def json_attributes(response, name):
    found = re.findall(rf"""{name}=(["'])(.*?)\1""", response.text)
    return [json.loads(unescape(value)) for _, value in found]
