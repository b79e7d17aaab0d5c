import gzip

WEIGHT_LIMIT = 100_000


def scales_for(page):
    """Returns a function that gives the compressed bytes of all that the page has since loaded."""
    responses = []
    page.on("response", lambda response: responses.append(response))
    return lambda: sum(len(gzip.compress(response.body())) for response in responses)
