from concurrent.futures import ThreadPoolExecutor

import pytest

from accounts.limits import address_key, count_hit
from tests.accounts.visitors import ME, Browser

pytestmark = pytest.mark.usefixtures("clock")


def test_a_limit_says_how_long_to_wait_and_then_lifts(clock, set_rates):
    set_rates(api="2/min")
    clock.shift(15)
    assert [count_hit("api", "ada") for _ in range(3)] == [0, 0, 45]
    clock.shift(45)
    assert count_hit("api", "ada") == 0


def test_simultaneous_hits_are_each_counted(set_rates):
    set_rates(api="100/min")
    with ThreadPoolExecutor(8) as pool:
        waits = list(pool.map(lambda _: count_hit("api", "ada"), range(300)))
    assert waits.count(0) == 100


def test_players_behind_one_address_have_an_allowance_each(guest, member, set_rates):
    set_rates(api="1/min")
    assert [member.get(ME).status_code for _ in range(2)] == [200, 429]
    assert member.get(ME)["Retry-After"] == "60"
    assert guest.get(ME).status_code == 200


def test_visitors_share_their_address_whatever_they_claim(db, set_rates):
    set_rates(api="1/min")
    assert Browser().get(ME).status_code == 200
    assert Browser().get(ME, headers={"X-Forwarded-For": "192.0.2.9"}).status_code == 429
    assert Browser("192.0.2.9").get(ME).status_code == 200


def test_a_view_with_its_own_scope_is_counted_apart(guest, set_rates):
    set_rates(export="1/min")
    assert [guest.get(f"{ME}export/").status_code for _ in range(2)] == [200, 429]
    assert guest.get(ME).status_code == 200


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        ("2001:db8::1", "2001:db8::2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:192.0.2.1", "192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ],
)
def test_an_address_stands_for_one_subscriber(rf, first, second, shared):
    keys = {address_key(rf.get("/", REMOTE_ADDR=address)) for address in (first, second)}
    assert (len(keys) == 1) is shared
