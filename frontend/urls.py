from django.urls import path, register_converter

from frontend.converters import GenreConverter
from frontend.views import (
    clubs,
    contests,
    dailies,
    editor,
    game,
    home,
    i18n,
    library,
    manifest,
    offline,
    previews,
    progress,
    publications,
    rooms,
    settings,
    tutorial,
    worksheets,
)
from puzzles.catalog.series import Series

register_converter(GenreConverter, "genre")

urlpatterns = [
    path("", home.home, name="home"),
    path("free/", home.free_play, name="free-play"),
    path("learn/<genre:genre>/", tutorial.learn, name="learn"),
    path("drills/<genre:genre>/", tutorial.drill_list, name="drill-list"),
    path("drills/<genre:genre>/<str:name>/", tutorial.drills, name="drills"),
    path("how-to-play/<genre:genre>/", tutorial.how_to_play, name="how-to-play"),
    path("levels/<genre:genre>/", tutorial.levels, name="levels"),
    path("levels/<genre:genre>/<int:number>/", tutorial.level, name="level"),
    path("calendar/<genre:genre>/", dailies.calendar, name="calendar"),
    path("leaderboard/<genre:genre>/", dailies.leaderboard, name="leaderboard"),
    path("leaderboard/<genre:genre>/<isodate:day>/", dailies.leaderboard, name="past-leaderboard"),
    path("monthly/<genre:genre>/", dailies.monthly, name="monthly-table"),
    path("progress/", progress.progress, name="progress"),
    path("review/<uuid:attempt_id>/", progress.review, name="review"),
    path("settings/", settings.settings, name="settings"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
    path("offline/", offline.offline, name="offline"),
    path("offline/app/<slug:language>/", offline.app),
    path("service-worker.js", offline.service_worker),
    path("favicon.ico", manifest.favicon),
    path("robots.txt", previews.robots),
    path("language/", i18n.choose_language, name="language"),
    path("i18n/<slug:language>.js", i18n.javascript_catalog, name="javascript-catalog"),
    *(
        path(f"{series}/<genre:genre>/{rest}", game.daily, {"series": series}, name=name)
        for series in Series
        for rest, name in (("", series.value), ("<isodate:day>/", f"past-{series}"))
    ),
    path("play/<uuid:attempt_id>/", game.play, name="play"),
    path("rooms/", rooms.rooms, name="rooms"),
    path("rooms/<slug:code>/", rooms.room, name="room"),
    # A chat app may cut a link with an ellipsis, or run it into the words after it.
    path("rooms/<path:code>/", rooms.no_such_room),
    path("ladder/<genre:genre>/", rooms.race_ladder, name="ladder"),
    path("clubs/", clubs.clubs, name="clubs"),
    path("clubs/join/", clubs.invite, name="club-typed-invite"),
    path("clubs/join/<str:invite>/", clubs.invite, name="club-invite"),
    path("clubs/seat/<slug:seat_code>/", clubs.seat, name="club-seat"),
    path("clubs/<slug:code>/", clubs.club, name="club"),
    path("clubs/<slug:code>/invite/", clubs.projected_invite, name="club-projected-invite"),
    path("clubs/<slug:code>/tables/<genre:genre>/", clubs.day_table, name="club-table"),
    path(
        "clubs/<slug:code>/tables/<genre:genre>/month/", clubs.month_table, name="club-month-table"
    ),
    path("clubs/<slug:code>/members/", clubs.members, name="club-members"),
    path("clubs/<slug:code>/members/<int:member_id>/", clubs.member, name="club-member"),
    path("clubs/<slug:code>/settings/", clubs.settings, name="club-settings"),
    path("clubs/<slug:code>/contests/new/", contests.new_contest, name="new-club-contest"),
    path("contests/", contests.contests, name="contests"),
    path("contests/new/", contests.new_contest, name="new-contest"),
    path("contests/<uuid:contest_id>/", contests.contest, name="contest"),
    path("contests/<uuid:contest_id>/projector/", contests.projector, name="contest-projector"),
    path("contests/<uuid:contest_id>/puzzles/", contests.puzzles, name="contest-puzzles"),
    path("worksheet/", worksheets.worksheet, name="worksheet"),
    path("collections/", library.collections, name="collections"),
    path("collections/<str:slug>/", library.collection, name="collection"),
    path("studio/", editor.editor, name="studio"),
    path("studio/<uuid:draft_id>/", editor.editor, name="studio-draft"),
    path("studio/puzzles/", publications.my_puzzles, name="my-puzzles"),
    path("studio/puzzles/<slug:code>/", publications.publication, name="my-puzzle"),
    path("bring-your-own/", editor.editor, {"to_play": True}, name="own-puzzle"),
    path("p/<slug:code>/", library.shared, name="shared-puzzle"),
    path("p/<slug:code>/clues.png", previews.clues, name="clue-picture"),
]
