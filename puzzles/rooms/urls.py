from django.urls import path

from puzzles.rooms.api import views

urlpatterns = [
    path("rooms/", views.RoomsView.as_view(), name="rooms"),
    path("rooms/<str:code>/", views.RoomView.as_view(), name="room"),
    path("rooms/<str:code>/join/", views.JoinView.as_view(), name="room-join"),
    path("rooms/<str:code>/leave/", views.LeaveView.as_view(), name="room-leave"),
    path("rooms/<str:code>/remove/", views.RemoveView.as_view(), name="room-remove"),
    path("rooms/<str:code>/start/", views.StartView.as_view(), name="room-start"),
    path("rooms/<str:code>/resign/", views.ResignView.as_view(), name="room-resign"),
    path("rooms/<str:code>/end/", views.EndView.as_view(), name="room-end"),
    path("rooms/<str:code>/presence/", views.PresenceView.as_view(), name="room-presence"),
    path("rooms/<str:code>/moves/", views.RoomMovesView.as_view(), name="room-moves"),
    path("quick-match/", views.QuickMatchView.as_view(), name="quick-match"),
    path("ladder/<str:genre>/", views.LadderView.as_view(), name="ladder"),
]
