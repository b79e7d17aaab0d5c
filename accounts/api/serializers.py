from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.utils.translation import get_supported_language_variant
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import User
from accounts.names import LONGEST_NAME, clean_name
from accounts.preferences import PointerStyle, Theme


class NameField(serializers.CharField):
    """A name that people read, in any script."""

    def __init__(self, longest: int = LONGEST_NAME, **kwargs: Any) -> None:
        super().__init__(trim_whitespace=False, **kwargs)
        self.longest = longest

    def to_internal_value(self, data: Any) -> str:
        name = clean_name(super().to_internal_value(data), self.longest)
        if not (name or self.allow_blank):
            self.fail("blank")
        return name


class PreferencesSerializer(serializers.Serializer[Any]):
    theme = serializers.ChoiceField(Theme.values)
    pointer_style = serializers.ChoiceField(
        PointerStyle.values,
        help_text="Whether a tap picks a mark by where it lands, or steps through the marks.",
    )
    clash_markers = serializers.BooleanField(help_text="Also mark doomed grid points in play.")
    hide_timer = serializers.BooleanField()
    language = serializers.CharField(
        allow_blank=True, help_text="Such as `ja`. While it is empty, `Accept-Language` decides."
    )

    def validate_language(self, code: str) -> str:
        try:
            return code and get_supported_language_variant(code.lower())
        except LookupError:
            message = _("There is no such language: choose from %(languages)s.")
            offered = ", ".join(dict(settings.LANGUAGES))
            raise serializers.ValidationError(message % {"languages": offered}) from None

    def to_internal_value(self, data: Any) -> Any:
        values = super().to_internal_value(data)
        if unknown := sorted(data.keys() - self.fields.keys()):
            raise serializers.ValidationError(
                {name: [_("There is no such preference.")] for name in unknown}
            )
        return values


class MeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(read_only=True, allow_null=True, help_text="Null for a visitor.")
    display_name = NameField(
        allow_blank=True, help_text="Up to 40 characters. While it is empty, `name` is shown."
    )
    is_guest = serializers.BooleanField(read_only=True)
    signed_in = serializers.BooleanField(read_only=True)
    on_leaderboards = serializers.BooleanField()
    preferences = PreferencesSerializer()


class DeletionSerializer(serializers.Serializer[User]):
    password = serializers.CharField(
        required=False, allow_blank=True, write_only=True, help_text="A guest has none."
    )

    def validate(self, attrs: dict[str, str]) -> dict[str, str]:
        player = self.context["player"]
        if player.is_guest:
            return attrs
        if not attrs.get("password"):
            raise serializers.ValidationError({"password": _("Enter your password to confirm.")})
        # Guesses here count against the same limit as guesses at the sign-in page.
        if not get_adapter().reauthenticate(player, attrs["password"]):
            raise serializers.ValidationError({"password": _("That is not your password.")})
        return attrs
