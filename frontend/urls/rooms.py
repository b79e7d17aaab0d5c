from django.urls import path

from frontend.views import rooms

urlpatterns = [
    path("rooms/", rooms.rooms, name="rooms"),
    path("rooms/<slug:code>/", rooms.room, name="room"),
    path("ladder/<genre:genre>/", rooms.race_ladder, name="ladder"),
]
