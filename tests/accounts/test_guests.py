from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.http import HttpResponse
from django.urls import include, path

from accounts.guests import ensure_player, player_of_session, player_or_404
from accounts.models import User
from tests.accounts.visitors import ME, Browser
from tests.support.cookies import SESSION_COOKIE


def writing_page(request, status):
    ensure_player(request)
    return HttpResponse(status=status)


urlpatterns = [
    path("write/<int:status>/", writing_page),
    path("mine/", lambda request: HttpResponse(player_or_404(request).display_name)),
    path("", include("shakaserver.urls")),
]
with_test_pages = pytest.mark.urls(__name__)


@pytest.mark.parametrize("url", ["/", "/accounts/login/", "/accounts/signup/", ME])
def test_viewing_stores_nothing(visitor, url):
    assert visitor.get(url).status_code == 200
    assert not User.objects.exists()
    assert not Session.objects.exists()


def test_the_first_write_makes_a_guest_and_later_ones_keep_it(guest):
    guest.prefer(hide_timer=True)
    assert guest.me()["name"] == User.objects.get(is_guest=True).display_name


def test_pages_know_a_guest_as_the_player_but_not_as_the_user(guest):
    context = guest.get("/accounts/signup/").context
    assert context["user"].is_anonymous
    assert context["player"] == User.objects.get()
    assert context["preferences"]["theme"] == "dark"


@pytest.mark.parametrize("who", ["visitor", "guest", "member"])
def test_a_write_without_the_csrf_token_is_refused(request, who):
    browser = request.getfixturevalue(who)
    users = User.objects.count()
    response = browser.patch(ME, {"on_leaderboards": False}, content_type="application/json")
    assert (response.status_code, response.json()["code"]) == (403, "csrf_failed")
    assert User.objects.filter(on_leaderboards=True).count() == User.objects.count() == users


@with_test_pages
@pytest.mark.parametrize("status", [400, 403, 404, 503])
def test_a_refused_first_write_leaves_no_guest(visitor, status):
    assert SESSION_COOKIE not in visitor.submit(f"/write/{status}/").cookies
    assert not User.objects.exists()


@with_test_pages
def test_a_refused_write_spares_the_guest_of_the_write_sent_with_it(visitor):
    twin = visitor.twin()
    visitor.submit("/write/200/")
    twin.submit("/write/403/")
    assert visitor.me()["is_guest"]


@with_test_pages
def test_a_visitor_owns_nothing(visitor, guest):
    assert visitor.get("/mine/").status_code == 404
    assert guest.get("/mine/").status_code == 200


@with_test_pages
def test_refused_writes_do_not_use_up_an_address_but_new_guests_do(db, clock, set_rates):
    set_rates(new_guest="1/hour")
    assert Browser().submit("/write/503/").status_code == 503
    assert Browser().submit("/write/200/").status_code == 200
    page, api = Browser().submit("/write/200/"), Browser().prefer(theme="dark")
    assert (page.status_code, page["Retry-After"]) == (429, "3600")
    assert (api.status_code, api.json()["code"]) == (429, "too_many_guests")
    assert Browser("192.0.2.2").prefer(theme="dark").status_code == 200
    assert User.objects.count() == 2


def test_the_csrf_cookie_soon_stops_leading_to_the_guest(clock, visitor):
    twin = visitor.twin()
    visitor.prefer(theme="dark")
    assert twin.me()["name"] is None
    clock.shift(timedelta(seconds=31))
    assert twin.prefer(hide_timer=True).json()["name"] != visitor.me()["name"]


def test_a_session_from_before_the_first_write_does_not_lead_to_the_guest(visitor):
    earlier = visitor.session.session_key
    visitor.prefer(theme="dark")
    assert not Session.objects.filter(pk=earlier).exists()


def test_a_guest_lasts_ninety_days_from_the_last_visit(clock, guest):
    assert guest.cookies[SESSION_COOKIE]["max-age"] == 90 * 86400
    clock.shift(timedelta(days=89))
    assert guest.get(ME).cookies[SESSION_COOKIE]["max-age"] == 90 * 86400
    user = User.objects.get()
    assert user.last_seen - user.date_joined == timedelta(days=89)
    clock.shift(timedelta(days=89))
    assert guest.me()["is_guest"]
    clock.shift(timedelta(days=91))
    assert not guest.me()["is_guest"]


@pytest.mark.parametrize("who", ["guest", "member"])
def test_knowing_the_player_takes_two_reads_and_no_write(
    clock, request, who, django_assert_num_queries
):
    browser = request.getfixturevalue(who)
    clock.shift(timedelta(minutes=59))
    with django_assert_num_queries(2):
        assert not browser.get(ME).cookies


def test_a_removed_guest_starts_afresh(guest):
    User.objects.all().delete()
    assert guest.prefer(hide_timer=True).json()["preferences"]["theme"] == "system"
    assert guest.me()["is_guest"]


def test_a_socket_finds_the_player_from_the_session(visitor, guest, member, ada):
    assert player_of_session(visitor.session) is None
    assert player_of_session(guest.session) == User.objects.get(is_guest=True)
    assert player_of_session(member.session) == ada
    ada.set_password("changed elsewhere")
    ada.save()
    assert player_of_session(member.session) is None
