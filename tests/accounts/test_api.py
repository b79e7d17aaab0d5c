import pytest
from drf_spectacular.generators import SchemaGenerator

from accounts.api.serializers import PreferencesSerializer
from accounts.api.urls import urlpatterns
from accounts.models import User
from accounts.preferences import DEFAULT_PREFERENCES
from accounts.signals import export_requested
from tests.accounts.visitors import ME, PASSWORD
from tests.support.cookies import SESSION_COOKIE

EXPORT, DELETE = f"{ME}export/", f"{ME}delete/"


def test_a_visitor_gets_the_defaults(visitor):
    assert visitor.me() == {
        "name": None,
        "display_name": "",
        "is_guest": False,
        "signed_in": False,
        "on_leaderboards": True,
        "preferences": {
            "theme": "system",
            "pointer_style": "position",
            "clash_markers": False,
            "hide_timer": False,
            "language": "",
        },
    }


def test_every_preference_has_a_default_and_a_field():
    assert PreferencesSerializer().fields.keys() == DEFAULT_PREFERENCES.keys()


def test_settings_change_one_at_a_time_and_follow_the_account(member, visitor):
    member.prefer(theme="light")
    member.write("patch", ME, {"on_leaderboards": False})
    answer = member.prefer(clash_markers=True).json()
    visitor.sign_in()
    assert visitor.me() == answer
    assert answer["preferences"] == DEFAULT_PREFERENCES | {"theme": "light", "clash_markers": True}
    assert not answer["on_leaderboards"]


def test_a_patch_cannot_change_who_the_player_is(guest):
    before = guest.me()
    guest.write("patch", ME, {"name": "Ada", "is_guest": False, "is_staff": True})
    assert guest.me() == before


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"preferences": {"theme": "sepia"}}, "preferences.theme"),
        ({"preferences": {"theme": ["dark"]}}, "preferences.theme"),
        ({"preferences": {"hide_timer": "perhaps"}}, "preferences.hide_timer"),
        ({"preferences": {"colour": "red"}}, "preferences.colour"),
        ({"preferences": []}, "preferences"),
        ({"on_leaderboards": None}, "on_leaderboards"),
        ([], "Expected a dictionary"),
    ],
)
def test_a_bad_setting_is_named_and_makes_no_guest(visitor, body, cause):
    response = visitor.write("patch", ME, body)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
    assert not User.objects.exists()


def test_the_export_holds_the_account_and_other_apps_sections_but_no_password(member, ada, listen):
    listen(export_requested, lambda user, **_: {"medals": [user.username]})
    response = member.get(EXPORT)
    assert response["Content-Disposition"].startswith("attachment")
    assert "no-store" in response["Cache-Control"]
    assert response.json()["account"]["email"] == "ada@example.org"
    assert response.json()["medals"] == ["Ada"]
    assert ada.password not in response.text


def test_a_guest_can_export(guest):
    assert guest.get(EXPORT).json()["account"]["preferences"]["theme"] == "dark"


def test_a_visitor_has_nothing_to_export_or_delete(visitor):
    assert visitor.get(EXPORT).status_code == 404
    assert visitor.write("post", DELETE, {}).status_code == 404


@pytest.mark.parametrize("body", [{}, {"password": ""}, {"password": "wrong"}])
def test_deleting_an_account_needs_its_password(member, body):
    assert "password" in member.write("post", DELETE, body).json()["errors"]
    assert member.me()["signed_in"]


def test_password_guesses_at_deletion_are_limited(clock, member, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "1/5m/key"}
    member.write("post", DELETE, {"password": "wrong"})
    assert "Too many" in member.write("post", DELETE, {"password": PASSWORD}).json()["detail"]


def test_deleting_an_account_signs_out_everywhere_and_frees_its_name(member, visitor):
    visitor.sign_in()
    assert member.write("post", DELETE, {"password": PASSWORD}).status_code == 204
    assert member.me()["name"] is visitor.me()["name"] is None
    assert visitor.sign_up("Ada", "ada@example.org").status_code == 302


def test_staff_cannot_delete_themselves_and_their_log(member):
    User.objects.update(is_staff=True)
    assert member.write("post", DELETE, {"password": PASSWORD}).json()["code"] == "is_staff"
    assert User.objects.exists()


def test_a_guest_is_deleted_without_a_password(guest):
    assert guest.write("post", DELETE, {}).status_code == 204
    assert not User.objects.exists()


def test_the_schema_describes_the_cookie_and_partial_preferences():
    components = SchemaGenerator(patterns=urlpatterns).get_schema(public=True)["components"]
    assert components["securitySchemes"]["session"]["name"] == SESSION_COOKIE
    sent, received = (components["schemas"][f"Preferences{end}"] for end in ("Request", ""))
    assert "required" not in sent
    assert sent["additionalProperties"] is False
    assert set(received["required"]) == set(DEFAULT_PREFERENCES)
