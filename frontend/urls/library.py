from django.urls import path

from frontend.views import library

urlpatterns = [
    path("collections/", library.collections, name="collections"),
    path("collections/<str:slug>/", library.collection, name="collection"),
    path("bring-your-own/", library.own_puzzle, name="own-puzzle"),
    path("p/<slug:code>/", library.shared, name="shared-puzzle"),
]
