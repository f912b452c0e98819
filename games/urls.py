from django.urls import include, path

from games.kinds import all_kinds
from games.lists import urls as lists
from games.views import urls as pages

urlpatterns = [
    path("games/", include([kind.pages for kind in all_kinds().values()])),
    path("games/", include(pages)),
    path("lists/", include(lists)),
]
