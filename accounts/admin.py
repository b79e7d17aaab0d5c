from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.emails import forget_former_emails
from accounts.forms import AdminLoginForm
from accounts.models import Guest, User

admin.site.login_form = AdminLoginForm


class PlayerAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = ["reset_display_names"]

    def has_reset_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(f"accounts.change_{self.opts.model_name}")

    @admin.action(description="Reset the display names", permissions=["reset"])
    def reset_display_names(self, request: HttpRequest, players: QuerySet[User]) -> None:
        named = list(players.exclude(chosen_name=""))
        for player in named:
            self.log_change(request, player, f"Reset the display name “{player.chosen_name}”.")
        players.update(chosen_name="")
        self.message_user(request, f"Display names reset: {len(named)}.")


@admin.register(User)
class AccountAdmin(PlayerAdmin, UserAdmin):  # type: ignore[type-arg]
    list_display = [
        "username",
        "chosen_name",
        "email",
        "is_staff",
        "is_active",
        "date_joined",
        "last_seen",
    ]
    list_filter = ["is_staff", "is_active", "on_leaderboards"]
    search_fields = ["username", "chosen_name", "email"]
    readonly_fields = ("chosen_name", "date_joined", "last_login", "last_seen")
    fieldsets = [
        (None, {"fields": ["username", "chosen_name", "email", "password", "on_leaderboards"]}),
        (
            "Permissions",
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
        ("Activity", {"fields": ["date_joined", "last_login", "last_seen"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        # A name with a colon stands in for a deleted curator in the log, and is no account.
        return super().get_queryset(request).filter(is_guest=False).exclude(username__contains=":")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The default would list a curator's log entries, which stay."""
        _, counts, missing_rights, protected = super().get_deleted_objects(objs, request)
        counts.pop(str(LogEntry._meta.verbose_name_plural), None)
        return [str(user) for user in objs], counts, missing_rights, protected

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            forget_former_emails(obj)


@admin.register(Guest)
class GuestAdmin(PlayerAdmin):
    list_display = ["name", "chosen_name", "date_joined", "last_seen"]
    search_fields = ["chosen_name"]
    fields = readonly_fields = ("name", "chosen_name", "date_joined", "last_seen")
    ordering = ["-last_seen"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Guest]:
        return super().get_queryset(request).filter(is_guest=True)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Guest | None = None) -> bool:
        return False
