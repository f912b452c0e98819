from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

api = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="schema"), name="api-docs"),
    path("", include("games.api.urls")),
]

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include(api)),
    path("scenarios/", include("campaign.workshop.urls")),
    path("games/battle/", include("games.field.urls")),
    path("games/", include("games.urls")),
    path("lists/", include("games.lists.urls")),
]
