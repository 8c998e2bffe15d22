"""Everything that differs between installations comes from the environment: see docs/hosting.md."""

from pathlib import Path

import django_stubs_ext
import platformdirs

from gallery.hosting import environment as env
from gallery.players.settings import *  # noqa: F403
from solver.runtime.runners import cores

# Lets annotations such as ModelAdmin[Series] be evaluated.
django_stubs_ext.monkeypatch()

CHECKOUT = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (CHECKOUT / "manage.py").exists()
USUAL_DATA_DIR = CHECKOUT / "data" if IN_CHECKOUT else platformdirs.user_data_path("foothold")
DATA_DIR = env.data_folder(USUAL_DATA_DIR)
INDEX_DIR = DATA_DIR / "index"
# The workers of `serve` turn this off: its supervisor rebuilds the index, and no request waits.
BUILD_INDEX_ON_DEMAND = True
DOWNLOADS_DIR = DATA_DIR / "downloads"

SITE_NAME = env.text("FOOTHOLD_NAME") or "Foothold"
CONTACT = env.text("FOOTHOLD_CONTACT")

DEBUG = env.flag("FOOTHOLD_DEBUG", False)
SECRET_KEY, *SECRET_KEY_FALLBACKS = env.secret_keys(DATA_DIR)
ALLOWED_HOSTS = env.hosts("FOOTHOLD_HOSTS", "localhost, 127.0.0.1, [::1]")

# Behind a proxy that ends HTTPS, and says so in X-Forwarded-Proto and X-Forwarded-For.
HTTPS = env.flag("FOOTHOLD_HTTPS", False)
ALLAUTH_TRUSTED_PROXY_COUNT = env.number("FOOTHOLD_PROXIES", 1 if HTTPS else 0)
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = env.number("FOOTHOLD_HSTS_SECONDS", 30 * 24 * 60 * 60)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "gallery.site",
    "gallery.hosting",
    "gallery.catalogue.walls",
    "gallery.community.me",
    "gallery.catalogue.dataset",
    "gallery.players",
    "gallery.play",
    "gallery.progress",
    "gallery.community.crowd",
    "gallery.community.rankings",
    "gallery.learn.lessons",
    "gallery.learn.patterns",
    "gallery.editing.curation",
    "gallery.editing.making",
    "gallery.community.daily",
    "gallery.learn.ratings",
    "gallery.learn.training",
    "gallery.editing.calibration",
    "puzzles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "gallery.site.headers.CompressionMiddleware",
    "gallery.site.headers.site_headers",
    "gallery.site.screening.ScreeningMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "gallery.site.errors.ProblemMiddleware",
    "gallery.hosting.arrivals.ArrivalsMiddleware",
]

ROOT_URLCONF = "gallery.urls"
WSGI_APPLICATION = "gallery.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries this folder as gallery/templates.
        "DIRS": [CHECKOUT / ("templates" if IN_CHECKOUT else "gallery/templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

# Storage

DATABASE = env.database(DATA_DIR) | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if DATABASE["ENGINE"] == env.SQLITE:
    DATABASE["OPTIONS"] = {
        # A move waits for the disk at each checkpoint, so they come every 40 MB and not every 4.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA wal_autocheckpoint=10000"
        ),
        # A deferred transaction fails at once, without waiting, when it goes on to write.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
DATABASES = {"default": DATABASE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Sign-in throttles live in the cache, and every worker and server must see the same ones.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "gallery_cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    # `{% cache %}` keeps here the markup that is the same for everyone.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 5_000},
    },
}
if DEBUG:  # An edited template must show at once.
    CACHES["template_fragments"] = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}

STATIC_URL = "static/"
WHITENOISE_USE_FINDERS = True

# The dataset

DATA_LICENCE = env.text("FOOTHOLD_DATA_LICENCE") or "CC0-1.0"
KEEP_DOWNLOADS = env.flag("FOOTHOLD_KEEP_DOWNLOADS", True)

# Sessions and mail

SESSION_ENGINE = "gallery.site.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "gallery.site.errors.csrf_failure"

EMAIL_TIMEOUT = 10
vars().update(env.email())
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"{SITE_NAME}: "
DEFAULT_FROM_EMAIL = env.text("FOOTHOLD_FROM_EMAIL") or "foothold@localhost"

# Requests a minute, for each player or else each address. All are far above human play.
THROTTLES = {
    "guests": 600,
    "rows": 240,
    "reports": 10,
    "links": 20,
    "submissions": 5,
    "solver": 240,
    "free-play": 1200,
    "my-data": 6,
}

# Seconds of solving a minute. Only the first two refuse: see gallery/site/metering.py.
WORK_SECONDS: dict[str, float] = {"visitor": 10, "address": 30, "all": 30 * cores()}

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "WARNING"}},
}
