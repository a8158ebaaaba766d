"""Django's settings. A host changes none of them: docs/hosting.md has what can be set."""

import hashlib
import os
from pathlib import Path

from django.utils.translation import to_language

from puzzlehall import i18n
from puzzlehall.hall import database, home
from puzzlehall.project import logs
from puzzlehall.project.site_url import site_url
from puzzlehall.project.startup import HOSTS_VARIABLE, LAN_VARIABLE


def _static_version() -> str:
    """Returns a hash of all static files for STATIC_URL, so browsers may cache them forever."""
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].glob("**/static/*/*.*")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


SITE = site_url()
SECRET_KEY = home.secret_key()
ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]", *os.environ.get(HOSTS_VARIABLE, "").split()]
ALLOWED_HOSTS += filter(None, [SITE.host])
LAN_URL = os.environ.get(LAN_VARIABLE, "")
DATABASES = {"default": database.configuration()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = home.time_zone()
LANGUAGE_CODE = "en-gb"
# Each compiled catalog is a language, and has that language's own name in it.
LANGUAGES = [(to_language(locale), locale) for locale in ("en_GB", *i18n.locales())]
LOCALE_PATHS = [i18n.LOCALE_FOLDER]
ROOT_URLCONF = "puzzlehall.project.urls"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "puzzlehall.hall",
    "puzzlehall.web.site",
    "puzzlehall.web.accounts",
    "puzzlehall.web.challenges",
    "puzzlehall.web.classes",
    "puzzlehall.web.library",
    "puzzlehall.web.gradebook",
    "puzzlehall.web.live",
    "puzzlehall.web.daily",
    "puzzlehall.web.leaderboards",
    "puzzlehall.web.profile",
    "puzzlehall.web.host",
    # A line here is all that registers a game. The home page shows them in this order.
    "puzzlehall.games.algeble",
    "puzzlehall.games.algeble.equation",
    "puzzlehall.games.algeble.junior",
    "puzzlehall.games.learn",
    "puzzlehall.games.blanks",
    "puzzlehall.games.divisor.calm",
    "puzzlehall.games.divisor.factorise",
    "puzzlehall.games.divisor",
    "puzzlehall.games.squigby",
]
MIDDLEWARE = [
    "puzzlehall.project.logs.requests",
    *["puzzlehall.project.middleware.behind_https"] * SITE.is_secure,
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "puzzlehall.project.middleware.protective_headers",
    "puzzlehall.project.middleware.Compression",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "puzzlehall.project.middleware.refused_unread",
    "puzzlehall.web.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "puzzlehall.project.missing_rows.MissingRows",
    "puzzlehall.web.languages.chosen_language",  # It loads the player, which MissingRows must see.
    "puzzlehall.project.middleware.Refusals",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.cache",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "puzzlehall.web.site.templatetags.hall",
            ],
            "context_processors": [
                "django.contrib.messages.context_processors.messages",
                "puzzlehall.web.site.context.base_template",
            ],
        },
    }
]

# Static files are served from the installed package, so there is nothing to collect.
STATIC_URL = f"{SITE.path}static/{_static_version()}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = "."

AUTH_USER_MODEL = "hall.Player"
AUTHENTICATION_BACKENDS = ["puzzlehall.web.sessions.Backend"]
SESSION_ENGINE = "puzzlehall.web.sessions"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]

# Cookies ignore the port, so Django's own names would clash with other programs on localhost.
SESSION_COOKIE_NAME = "puzzlehall_session"
CSRF_COOKIE_NAME = "puzzlehall_csrf"
LANGUAGE_COOKIE_NAME = "puzzlehall_language"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # It is a guest's only key to their history.
CSRF_FAILURE_VIEW = "puzzlehall.web.site.errors.stale_form"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = SITE.path
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SITE.is_secure
CSRF_TRUSTED_ORIGINS = [SITE.origin] if SITE.origin else []
if SITE.is_secure:
    SECURE_SSL_HOST = SITE.origin.removeprefix("https://")
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    # HSTS for subdomains and preloading would bind a school's other sites, so they stay off.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers warn about it over plain HTTP.

# Percent-encoding can triple a pasted list.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 1_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 1100  # The largest class needs a checkbox for each pupil.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": logs.Formatter, "fmt": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "puzzlehall": {"level": logs.level()},
        "django": {"level": "ERROR"},
        # These would log paths. The error pages log what a host needs, through `logs`.
        "django.request": {"level": "CRITICAL"},
        "django.security": {"level": "CRITICAL"},
    },
}
