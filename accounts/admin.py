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


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "email", "is_staff", "is_active", "date_joined", "last_seen"]
    list_filter = ["is_staff", "is_active", "on_leaderboards"]
    search_fields = ["username", "email"]
    readonly_fields = ("date_joined", "last_login", "last_seen")
    fieldsets = [
        (None, {"fields": ["username", "email", "password", "on_leaderboards"]}),
        (
            "Permissions",
            {"fields": ["is_active", "is_staff", "is_superuser", "groups", "user_permissions"]},
        ),
        ("Activity", {"fields": readonly_fields}),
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
class GuestAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["display_name", "date_joined", "last_seen"]
    fields = readonly_fields = ("display_name", "date_joined", "last_seen")
    ordering = ["-last_seen"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Guest]:
        return super().get_queryset(request).filter(is_guest=True)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Guest | None = None) -> bool:
        return False
