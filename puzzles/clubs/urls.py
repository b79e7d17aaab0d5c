from django.urls import URLPattern, URLResolver, path

from puzzles.clubs.api import views

CLUB = "clubs/<str:code>/"
MEMBER = f"{CLUB}members/<int:member>/"

urlpatterns: list[URLPattern | URLResolver] = [
    path("clubs/", views.ClubsView.as_view(), name="clubs"),
    path("clubs/join/", views.JoinClubView.as_view(), name="club-join"),
    path("clubs/seat/", views.TakeSeatView.as_view(), name="club-seat"),
    path(CLUB, views.ClubView.as_view(), name="club"),
    path(f"{CLUB}invite/", views.InviteView.as_view(), name="club-invite"),
    path(f"{CLUB}close/", views.CloseClubView.as_view(), name="club-close"),
    path(f"{CLUB}leave/", views.LeaveClubView.as_view(), name="club-leave"),
    path(f"{CLUB}report/", views.ClubReportView.as_view(), name="club-report"),
    path(f"{CLUB}tables/<str:genre>/", views.DayTableView.as_view(), name="club-table"),
    path(f"{CLUB}tables/<str:genre>/month/", views.MonthTableView.as_view(), name="club-month"),
    path(MEMBER, views.MemberView.as_view(), name="club-member"),
    path(f"{MEMBER}seat-link/", views.SeatLinkView.as_view(), name="club-seat-link"),
]
