from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressionMiddleware(GZipMiddleware):
    """Compresses static files too, so that a wheel needs no collecting step."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # WhiteNoise streams even its empty and partial answers, which gzip would corrupt.
        if response.streaming and (response.status_code != 200 or request.method == "HEAD"):
            return response
        return super().process_response(request, response)
