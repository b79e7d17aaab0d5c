"""Players as real HTTP clients, each with its own cookies and connection."""

import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Self

import aiohttp

TIMEOUT = aiohttp.ClientTimeout(total=30)
DAILY = {"genre": "shakashaka", "mode": "daily"}


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)


class Client:
    def __init__(self, url: str, tally: Tally) -> None:
        self.tally = tally
        self._url = url
        self._headers: dict[str, str] = {}

    async def __aenter__(self) -> Self:
        jar = aiohttp.CookieJar(unsafe=True)  # Otherwise it drops an IP address's cookies.
        self._http = aiohttp.ClientSession(self._url, cookie_jar=jar, timeout=TIMEOUT)
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._http.close()

    async def start_daily(self) -> Any:
        await self.request("GET", "/")
        cookies = {cookie.key: cookie.value for cookie in self._http.cookie_jar}
        self._headers = {"X-CSRFToken": cookies.get("csrftoken", "")}
        return await self.request("POST", "/api/v1/attempts/", DAILY)

    async def request(self, method: str, path: str, body: object = None) -> Any:
        """Time a request. An error is counted, and gives None."""
        start = time.perf_counter()
        try:
            async with self._http.request(method, path, json=body, headers=self._headers) as reply:
                reply.raise_for_status()
                is_json = reply.content_type == "application/json"
                return await (reply.json() if is_json else reply.text())
        except (aiohttp.ClientError, TimeoutError) as error:
            self.tally.errors[str(getattr(error, "status", type(error).__name__))] += 1
            return None
        finally:
            self.tally.seconds.append(time.perf_counter() - start)
