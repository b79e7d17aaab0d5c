from django.urls import path

from frontend.views import rooms

urlpatterns = [
    path("rooms/", rooms.rooms, name="rooms"),
    path("rooms/<slug:code>/", rooms.room, name="room"),
    # A chat app may cut a link with an ellipsis, or run it into the words after it.
    path("rooms/<path:code>/", rooms.no_such_room),
    path("ladder/<genre:genre>/", rooms.race_ladder, name="ladder"),
]
