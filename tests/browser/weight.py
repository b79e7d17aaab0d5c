import gzip

from frontend.script_sentences import catalogue_script
from scripts.translations import languages

WEIGHT_LIMIT = 100_000


def scales_for(page):
    """Returns a function that gives the compressed bytes of all that the page has since loaded."""
    responses = []
    page.on("response", lambda response: responses.append(response))
    return lambda: sum(len(gzip.compress(response.body())) for response in responses)


def heaviest_language():
    scripts = {code: catalogue_script(code, ("rooms/page",)) for code in languages()}
    return max(scripts, key=lambda code: len(gzip.compress(scripts[code].encode())))
