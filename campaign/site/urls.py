from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularSwaggerSplitView

from campaign.api import notices
from campaign.api.schema import Schema
from campaign.pages.accounts.emails import ChangeEmail, ResetPassword
from campaign.pages.accounts.views import demo_sign_in
from campaign.pages.desk.admins import desk
from campaign.pages.manual import views as manual
from campaign.pages.organise.home import home
from campaign.site import installing
from campaign.site.health import health

api_docs = SpectacularSwaggerSplitView.as_view(template_name="campaign/site/api_docs.html")
api: list[URLPattern | URLResolver] = [
    path("schema/", Schema.as_view(), name="schema"),
    path("docs/", api_docs, name="api-docs"),
    path("campaigns/", include("campaign.api.urls")),
    path("notices/", notices.Inbox.as_view()),
    path("notices/read/", notices.AllRead.as_view()),
    path("", include("games.api.urls")),
]

urlpatterns = [
    path("", home, name="home"),
    path("healthz", health, name="health"),
    path("manifest.webmanifest", installing.manifest, name="manifest"),
    path("sw.js", installing.service_worker, name="service-worker"),
    path("demo/", demo_sign_in, name="demo"),
    path("manual/", manual.contents, name="manual"),
    path("manual/<path:name>/", manual.page, name="manual-page"),
    path("account/", include("campaign.pages.accounts.urls")),
    path("accounts/email/", ChangeEmail.as_view(), name="account_email"),
    path("accounts/password/reset/", ResetPassword.as_view(), name="account_reset_password"),
    path("accounts/", include("allauth.urls")),
    path("site/", include("campaign.pages.site.urls")),
    path("campaigns/", include("campaign.urls")),
    path("admin/", desk.urls),
    path("notices/", include("campaign.pages.notices.urls")),
    path("api/v1/", include(api)),
    path("scenarios/", include("campaign.pages.workshop.urls")),
    path("", include("games.urls")),
]
handler403 = "campaign.site.forbidden.forbidden"
handler400 = "campaign.site.refusals.unreadable"
handler500 = "campaign.site.unavailable.server_error"
