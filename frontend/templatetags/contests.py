"""Tags that list contests, and that show their times."""

from datetime import datetime

from django import template
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import User
from frontend.templatetags.labels import date_as
from puzzles.clubs.models import Club, Contest

register = template.Library()


@register.simple_tag
def contests_of(player: User | None, club: Club | None = None) -> dict[str, list[Contest]]:
    """A club's contests, or all that a player can see. The soonest and the latest come first."""
    contests = club.contests.all() if club else Contest.objects.seen_by(player)
    over = contests.filter(ends_at__lte=timezone.now()).select_related("club")
    return {"coming": coming_contests(player, club), "over": list(over.order_by("-ends_at"))}


@register.simple_tag
def coming_contests(player: User | None, club: Club | None = None) -> list[Contest]:
    contests = club.contests.all() if club else Contest.objects.seen_by(player)
    return list(contests.not_over().select_related("club").order_by("opens_at"))


@register.simple_tag
def local_time(moment: datetime) -> SafeString:
    """It is in the site's zone, until `js/contests/local-time.js` puts it in the reader's."""
    text = date_as(timezone.localtime(moment), "moment")
    return format_html('<time datetime="{}" data-local>{}</time>', moment.isoformat(), text)
