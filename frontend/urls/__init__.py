from frontend.urls import game, library, rooms, site

urlpatterns = [*site.urlpatterns, *game.urlpatterns, *rooms.urlpatterns, *library.urlpatterns]
