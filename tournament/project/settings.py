"""Reads every setting from the environment. docs/deployment.md lists the variables."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

import dj_database_url
import dj_email_url
import django_stubs_ext
from django.utils.functional import SimpleLazyObject

from tournament.core.runs import KEY_VARIABLE, WINDOW_VARIABLE
from tournament.server.folders import LOCALE_DIR, SQLITE_FILE, data_dir, stored_secret_key

django_stubs_ext.monkeypatch()

PROJECT_DIR = Path(__file__).resolve().parent
DATA_DIR = data_dir()
SECRET_KEY_FILE = DATA_DIR / "secret-key"
# Lazy, so that a command that stores nothing never touches the data folder.
SECRET_KEY = os.environ.get("TANTEO_SECRET_KEY") or SimpleLazyObject(lambda: stored_secret_key(SECRET_KEY_FILE))
DEBUG = os.environ.get("TANTEO_DEBUG") == "1"

PUBLIC_URL = os.environ.get("TANTEO_URL", "").rstrip("/")
BEHIND_PROXY = PUBLIC_URL.startswith("https://")
# Behind a proxy its headers are trusted, so nobody else may reach the port.
DEFAULT_HOST = "127.0.0.1" if BEHIND_PROXY else "0.0.0.0"
LISTEN_HOST = os.environ.get("TANTEO_HOST", DEFAULT_HOST)
HAS_WINDOW = WINDOW_VARIABLE in os.environ
RUN_KEY = os.environ.get(KEY_VARIABLE, "")  # set by `serve` on SQLite, where no other server shares the data
# In a hall the laptop's address is whatever the router gave it that night.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "tournament.core.views.failures.expired_form"
if BEHIND_PROXY:  # only then: secure cookies would lock out a hall that serves plain http
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers ignore it on plain http, with an error on every page

EMAIL_URL = os.environ.get("TANTEO_EMAIL_URL", "")
# A bare / ? or # in a password would have part of it taken for the host. smtplib fails on one that is not ASCII,
# with an error that quotes it. `serve` refuses both.
_SOUND_URL = r"\w+://([^/?#]*@)?([\w.-]+|\[[\w:]+\])(:\d{1,5})?/?(\?\w+=.*)?"
HAS_BAD_EMAIL_URL = bool(EMAIL_URL) and not (
    re.fullmatch(_SOUND_URL, EMAIL_URL) and unquote(EMAIL_URL.partition("?")[0]).isascii()
)
if HAS_BAD_EMAIL_URL:
    EMAIL_URL = ""
elif EMAIL_URL:
    _MAIL = dj_email_url.parse(EMAIL_URL)
    EMAIL_HOST, EMAIL_PORT = _MAIL["EMAIL_HOST"], _MAIL["EMAIL_PORT"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _MAIL["EMAIL_HOST_USER"], _MAIL["EMAIL_HOST_PASSWORD"]
    EMAIL_TIMEOUT = _MAIL["EMAIL_TIMEOUT"] or 20
    EMAIL_USE_SSL = _MAIL["EMAIL_USE_SSL"] or EMAIL_PORT == 465
    # A password never leaves this computer in the clear.
    _IS_SECRET = bool(EMAIL_HOST_PASSWORD) and EMAIL_HOST not in ("localhost", "127.0.0.1", "::1")
    EMAIL_USE_TLS = not EMAIL_USE_SSL and (_MAIL["EMAIL_USE_TLS"] or _IS_SECRET)
    _SENDER = parse_qs(urlsplit(EMAIL_URL).query).get("from")
    DEFAULT_FROM_EMAIL = _SENDER[0] if _SENDER else f"tanteo@{urlsplit(PUBLIC_URL).hostname}"

REGISTRATION = os.environ.get("TANTEO_REGISTRATION", "")
IS_OPEN_SITE = REGISTRATION == "open" and bool(EMAIL_URL and PUBLIC_URL)  # `serve` refuses if either is missing
PASSWORD_RESET_TIMEOUT = 2 * 3600

DATABASES: dict[str, Any] = {
    "default": dj_database_url.parse(os.environ["DATABASE_URL"])
    if os.environ.get("DATABASE_URL")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / SQLITE_FILE}
}
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",  # a deferred transaction fails, rather than waits, when it meets a writer
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON; "
        "PRAGMA cache_size=-12000; PRAGMA temp_store=MEMORY",  # so that a large draw does not wait on files
    }
else:  # PostgreSQL would otherwise wait for ever on a lock or a lost host. DATABASE_URL's own parameters come first
    _WAITS = {"connect_timeout": 10, "options": "-c lock_timeout=20s", "prepare_threshold": 1}
    if parse_qs(urlsplit(os.environ["DATABASE_URL"]).query, keep_blank_values=True).get("options") == [""]:
        # For a pooler that refuses them, and may lose prepared queries. dj-database-url drops an empty parameter.
        del _WAITS["options"], _WAITS["prepare_threshold"]
    DATABASES["default"]["OPTIONS"] = _WAITS | DATABASES["default"].get("OPTIONS", {})
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "tournament.server",
    "scoring",
    "tournament",
    # The features that have commands, static files, tags or signals. Models stay in the two apps above.
    *(f"tournament.pages.{name}" for name in ("printing", "public", "publishing", "series", "sharing")),
    *(f"scoring.{name}" for name in ("actas", "pairs", "privacy", "rules", "scorekeeper", "tablet", "transfer")),
    *(f"tournament.{name}" for name in ("accounts", "backups", "entrants", "laptop")),
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "tournament.project.middleware.health_at_any_host",
    "tournament.project.middleware.api_urlconf",
    "django.middleware.security.SecurityMiddleware",
    "tournament.project.middleware.CompressionMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "tournament.project.middleware.content_security_policy",
    "tournament.laptop.views.arrivals.noting_arrivals",
    "tournament.core.views.cache_control.CacheControlMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "tournament.project.languages.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tournament.project.middleware.body_limit",
    "django_htmx.middleware.HtmxMiddleware",
    "tournament.core.views.receipts.FormReceiptMiddleware",
    "tournament.accounts.views.sessions.dead_end_middleware",
    "tournament.accounts.views.robots.robots_middleware",
    "tournament.project.middleware.ErrorPageMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "tournament.project.urls"
WSGI_APPLICATION = "tournament.project.wsgi.application"

_IS_PACKAGED = (PROJECT_DIR / "templates").is_dir()  # a wheel carries the templates and the guides in this package
GUIDES_DIR = PROJECT_DIR / "guides" if _IS_PACKAGED else PROJECT_DIR.parents[1] / "docs" / "guides"
# It has the files of the API's reference. As an installed app, ninja would be imported by every command.
_NINJA_DIR = Path(find_spec("ninja").origin).parent  # type: ignore[union-attr, arg-type]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(PROJECT_DIR if _IS_PACKAGED else PROJECT_DIR.parents[1]) / "templates", _NINJA_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tournament.core.selectors.published.context_processor",
                "tournament.core.selectors.site.context_processor",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "tournament.templatetags.tanteo",
            ],
        },
    }
]
FORM_RENDERER = "tournament.core.forms.rendering.Renderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_NINJA_DIR / "static", ("guides", GUIDES_DIR / "images")]
WHITENOISE_USE_FINDERS = True  # served from the packages, so there is no step that collects them
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/(scoring/runtime/|tanteo/vendor/fonts-)"  # named after their versions

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "tournament.project.sessions"
SESSION_COOKIE_AGE = 180 * 24 * 3600  # a judge's tablet stays in for a league's whole season
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25  # hours
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "tournament.accounts.selectors.lockout_key"
AXES_CLIENT_IP_CALLABLE = "tournament.core.addresses.client_address"
AXES_LOCKOUT_CALLABLE = "tournament.core.views.failures.locked_out"
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False  # or trying the right password would restart the wait
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
# W005 and W021 ask HSTS to bind subdomains and browsers' own lists, which is for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["axes.W006", "security.W005", "security.W021"]

LANGUAGE_CODE = os.environ.get("TANTEO_LANGUAGE", "es")
LANGUAGES = [("es", "Español"), ("ca", "Valencià"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [LOCALE_DIR]
TIME_ZONE = "UTC"

CHECK_IMPORTS_APART = True  # in a process of their own. Most tests do without, to save its start
DATA_UPLOAD_MAX_MEMORY_SIZE = 16 * 1024 * 1024  # a 5 MB list, once a form has escaped it
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # a tick for each pair of the largest event

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {"()": "tournament.project.logs.SecretHidingFormatter", "format": "%(asctime)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
