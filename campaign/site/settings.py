"""What the environment sets: see docs/deployment.md. The Site page sets what it leaves open."""

from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from campaign.site import addresses
from campaign.site.editions import edition_of
from campaign.site.home import data_folder, kept_secret_key, last_address
from rules.campaign.kinds import KINDS

django_stubs_ext.monkeypatch()
env = environ.Env()

HOME = data_folder()
# A wheel carries templates/ and docs/ inside this package; a checkout has them at the top.
_PACKAGE = Path(__file__).resolve().parent
RESOURCES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent.parent

DEBUG = False
GIVEN_SECRET_KEY: str = env.str("SECRET_KEY", "")
SECRET_KEY = GIVEN_SECRET_KEY or kept_secret_key(HOME)
DEMO = False  # `up --demo` turns this on
OPEN_SIGNUP: bool | None = (
    env.bool("PRAETORIUM_OPEN_SIGNUP") if env.str("PRAETORIUM_OPEN_SIGNUP", "") else None
)
SITE_KEPT_SECONDS = 5  # how long a change on the Site page takes to reach another process

# Where the site is

PUBLIC_URL: str = addresses.public_url(env.str("PRAETORIUM_URL", ""))
SITE_URL: str = PUBLIC_URL or last_address(HOME)  # `up` puts in the address it serves
CHOSEN_ADDRESS = "campaign.configuration.models.chosen_address"  # games cannot import it
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *addresses.machine_names()]
ALLOWED_HOSTS += filter(None, [urlsplit(PUBLIC_URL).hostname])
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
# Waitress alone reads the proxy's headers, so every rate limit sees the same client address.
TRUSTED_PROXY: str = env.str("PRAETORIUM_PROXY", "")

if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# Django

INSTALLED_APPS = [
    "campaign",
    "campaign.accounts",
    "campaign.configuration",
    "campaign.maps",
    "campaign.pages",
    "campaign.site",
    "games",
    *(f"games.{kind.key}" for kind in KINDS),
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "campaign.site.editions.StaticFilesMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaign.site.club.AddressMiddleware",
    "campaign.site.double_taps.DoubleTapMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.site.club.TimeZoneMiddleware",
    "campaign.site.campaign_games.CampaignGameMiddleware",
    "campaign.site.refusals.RefusalMiddleware",
]
ROOT_URLCONF = "campaign.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [RESOURCES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaign.site.context.site",
            ]
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [RESOURCES / "templates"],
        "OPTIONS": {"environment": "games.drawing.environment"},
    },
]
FORM_RENDERER = "campaign.site.forms.SiteFormRenderer"
LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

EDITION = edition_of(_PACKAGE.parents[1] / name for name in ("campaign", "games"))
STATIC_URL = f"/static/{EDITION}/"
WHITENOISE_MAX_AGE = 30 * 24 * 60 * 60
# Only django-leaflet's files are wanted: as an installed app, its admin module would need GDAL.
STATICFILES_DIRS = [str(distribution("django-leaflet").locate_file("leaflet/static"))]
WHITENOISE_USE_FINDERS = True  # so there is no collectstatic step
MEDIA_ROOT = HOME / "uploads"  # served only by views that check who is asking
DATA_UPLOAD_MAX_MEMORY_SIZE = 12 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any] = (
    env.db_url_config(addresses.with_login_escaped(env.str("DATABASE_URL")))
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "praetorium.sqlite3"}
)
if _database["ENGINE"].endswith("sqlite3"):
    # IMMEDIATE takes the write lock up front, which is what stands in for row locks on SQLite.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
DATABASES = {"default": {**_database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
# Rate limits, and boards as drawn. Not in Redis, so that pages work while it is down.
CACHES = {
    name: {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": name,
        "OPTIONS": {"MAX_ENTRIES": entries},
    }
    for name, entries in {"default": 5000, "boards": 30}.items()
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "campaign": {"level": env.str("PRAETORIUM_LOG_LEVEL", "INFO")},
        "games": {"level": env.str("PRAETORIUM_LOG_LEVEL", "INFO")},
        "django": {"level": "WARNING", "handlers": []},
        "django.request": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}

# Accounts and mail

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # a club may meet only monthly
ACCOUNT_ADAPTER = "campaign.pages.accounts.adapter.ClubAdapter"
ACCOUNT_FORMS = {"reset_password_from_key": "campaign.pages.accounts.forms.NewPasswordForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
# A whole club shares one address; guessing at one account is limited much more tightly.
ACCOUNT_RATE_LIMITS = {
    "login": "120/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
    "signup": "60/m/ip",
    "confirm_email": "5/5m/key",  # emails to one address, with room for some that fail
}

# These are the environment's alone. `Site.sends_email` and `Site.sender` have the last word.
SENDS_EMAIL = bool(env.str("EMAIL_URL", ""))
EMAIL_FROM: str = addresses.sender(env.str("EMAIL_FROM", ""))
vars().update(addresses.mail_settings(env.str("EMAIL_URL", "")))
EMAIL_TIMEOUT = 10
# The only places to which an organiser can have the server post: hosts, or origins in full.
CHANNEL_HOSTS: list[str] = env.list(
    "PRAETORIUM_CHANNEL_HOSTS", default=["discord.com", "discordapp.com", "hooks.slack.com"]
)
# The browsers' own push services, with any that the operator adds: hosts, or origins in full.
PUSH_HOSTS: list[str] = [
    *("fcm.googleapis.com", "jmt17.google.com", "*.push.services.mozilla.com"),
    *("*.push.apple.com", "*.notify.windows.com"),
    *env.list("PRAETORIUM_PUSH_HOSTS", default=[]),
]

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "knox.auth.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "campaign.site.refusals.api_exception_handler",
    "NUM_PROXIES": 0,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
REST_KNOX = {"TOKEN_TTL": None}
SPECTACULAR_SETTINGS = {
    "TITLE": "Praetorium",
    "DESCRIPTION": "Campaigns, logged games and rule calculators for ancient wargames clubs.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [],  # enums stay inline, since many fields share a name
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

# Celery

REDIS_URL: str = addresses.with_login_escaped(env.str("REDIS_URL", ""))
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# Otherwise Celery connects afresh for each task, which adds half to the cost of a turn.
CELERY_DB_REUSE_MAX = 10_000
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# All that is due is found in the database, so a sweep that is lost or late costs only time.
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "campaign.tasks.sweep", "schedule": 5, "options": {"expires": 30}},
    "back-up": {"task": "campaign.tasks.back_up", "schedule": 20, "options": {"expires": 20}},
}
if not REDIS_URL:
    # With the defaults, the memory broker idles for a second or more between tasks.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.1}
    CELERY_WORKER_PREFETCH_MULTIPLIER = 0
