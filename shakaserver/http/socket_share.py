"""Charges a socket's work to its browser's share, and reads no more while that is used up.

The work is spread over the event loop, threads and the room's other sockets, where no clock can
follow it. So it is charged at fixed prices, in seconds of CPU.
"""

from collections.abc import Callable
from typing import Any

from shakaserver.http.fair_share import Shares
from shakaserver.http.session_key import session_key
from shakaserver.http.wsgi_bridge import Event, Receive, Send

# Arriving and leaving each make the room's feed read it again.
CONNECTION_PRICE = 0.03
FRAME_PRICE = 0.0002
CHARACTER_PRICE = 0.000003
# A longer frame is refused without being parsed.
LONGEST_PRICED = 64 * 1024


def share_sockets(application: Callable[..., Any], shares: Shares) -> Callable[..., Any]:
    async def within_share(scope: Event, receive: Receive, send: Send) -> None:
        browser = session_key(scope["cookies"])

        async def receive_in_turn() -> Event:
            event = await receive()
            if event["type"] == "websocket.connect":
                await shares.spend(browser, CONNECTION_PRICE)
            elif event["type"] == "websocket.receive":
                length = min(len(event.get("text") or event.get("bytes") or ""), LONGEST_PRICED)
                await shares.spend(browser, FRAME_PRICE + CHARACTER_PRICE * length)
            return event

        await application(scope, receive_in_turn, send)

    return within_share
