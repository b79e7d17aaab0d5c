from typing import Any

from accounts.models import User
from puzzles.formats.links import write_url
from shakaserver.lib.downloads import paged


def export_feedback(player: User) -> dict[str, Any]:
    return {
        "votes": (
            {"puzzle": write_url(vote.puzzle.rules, vote.puzzle.clues), "liked": vote.liked}
            for vote in paged(player.votes.select_related("puzzle"))
        ),
        "reports": (
            {
                "puzzle": write_url(report.puzzle.rules, report.puzzle.clues),
                "reason": report.reason,
                "note": report.note,
                "created_at": report.created_at,
                "closed_at": report.closed_at,
            }
            for report in paged(player.reports.select_related("puzzle"))
        ),
    }
