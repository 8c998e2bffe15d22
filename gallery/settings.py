"""What differs between installations comes from the environment: see docs/host/settings.md."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import platformdirs
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured

from gallery.hosting import environment
from gallery.hosting.environment import flag, hosts, number, origin, read
from gallery.players.settings import *  # noqa: F403

# Lets annotations such as ModelAdmin[Series] be evaluated.
django_stubs_ext.monkeypatch()

CHECKOUT = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (CHECKOUT / "manage.py").exists()
USUAL_DATA_DIR = CHECKOUT / "data" if IN_CHECKOUT else platformdirs.user_data_path("foothold")
DATA_DIR = environment.data_folder(USUAL_DATA_DIR)
INDEX_DIR = DATA_DIR / "index"
DOWNLOADS_DIR = DATA_DIR / "downloads"

# gallery.asgi sets this. A web worker leaves slow work to other processes, and a command does not.
WEB_WORKER = read("FOOTHOLD_WEB_WORKER", flag, False)
BUILD_INDEX_ON_DEMAND = not WEB_WORKER
SOLVER_PROCESSES = 2 if WEB_WORKER else 0

SITE_NAME: str = read("FOOTHOLD_NAME", str.strip, "Foothold")
CONTACT = read("FOOTHOLD_CONTACT", str.strip)

DEBUG = read("FOOTHOLD_DEBUG", flag, False)
SECRET_KEY = environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = read("FOOTHOLD_HOSTS", hosts, ["localhost", "127.0.0.1", "[::1]"])

# Behind a proxy that ends HTTPS, and says so in X-Forwarded-Proto and X-Forwarded-For.
HTTPS = read("FOOTHOLD_HTTPS", flag, False)
ALLAUTH_TRUSTED_PROXY_COUNT = read("FOOTHOLD_PROXIES", number, 1 if HTTPS else 0)
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = read("FOOTHOLD_HSTS_SECONDS", number, 30 * 24 * 60 * 60)
    # HSTS for subdomains, and preloading, would bind other sites and are hard to undo.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "gallery.site",
    "gallery.hosting",
    "gallery.catalogue.walls",
    "gallery.catalogue.packs",
    "gallery.home",
    "gallery.community.me",
    "gallery.catalogue.dataset",
    "gallery.catalogue.api",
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
    "gallery.community.race",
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
    "django.middleware.gzip.GZipMiddleware",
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
ASGI_APPLICATION = "gallery.asgi.application"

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

DATABASE: dict[str, Any] = environment.database(DATA_DIR) | {"CONN_HEALTH_CHECKS": True}
if DATABASE["ENGINE"] == environment.SQLITE:
    DATABASE["CONN_MAX_AGE"] = None if WEB_WORKER else 0
    DATABASE["OPTIONS"] = {
        # A commit waits for the disk, so what was acknowledged survives a power cut.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        # A deferred transaction fails at once, without waiting, when it goes on to write.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
elif WEB_WORKER:
    # A worker has more threads than it should hold connections.
    DATABASE.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 10, "timeout": 10}
DATABASES = {"default": DATABASE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Sign-in throttles live in the cache, and every worker and server must see the same ones.
CACHES = {
    "default": {
        "BACKEND": "gallery.players.cache.WaitingCache",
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
STATIC_ROOT = DATA_DIR / "static"
if not DEBUG:
    STORAGES = global_settings.STORAGES | {
        "staticfiles": {"BACKEND": "gallery.site.storage.StaticFilesStorage"}
    }

HUEY = {
    "name": "foothold",
    "huey_class": "huey.SqliteHuey",
    "filename": DATA_DIR / "tasks.sqlite3",
    "immediate": False,
    "results": False,
    # A thread for each task that can take minutes, and two for the others.
    "consumer": {"workers": 6, "max_delay": 1, "flush_locks": True},
}

# The dataset

DATA_LICENCE = read("FOOTHOLD_DATA_LICENCE", str.strip, "CC0-1.0")
KEEP_DOWNLOADS = read("FOOTHOLD_KEEP_DOWNLOADS", flag, True)

# Sessions and mail

SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "gallery.site.errors.csrf_failure"

EMAIL_TIMEOUT = 10
vars().update(mail_server := environment.mail_server())
# With no mail server a letter goes nowhere. It must not reach the log, as it may hold a link.
MAIL_SERVER_BACKEND = mail_server.get(
    "EMAIL_BACKEND", "django.core.mail.backends.dummy.EmailBackend"
)
EMAIL_BACKEND = "gallery.hosting.mail.QueueBackend"
SENDS_MAIL = bool(mail_server)
# Where links in mail lead. Unless it is given, `emails.site_url` works it out.
SITE_URL = read("FOOTHOLD_URL", origin)
if SENDS_MAIL and not SITE_URL and "*" in ALLOWED_HOSTS:
    raise ImproperlyConfigured("FOOTHOLD_HOSTS has *, so links in mail need FOOTHOLD_URL.")
ACCOUNT_EMAIL_SUBJECT_PREFIX = f"{SITE_NAME}: "
DEFAULT_FROM_EMAIL = read("FOOTHOLD_FROM_EMAIL", str.strip, "foothold@localhost")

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

# Seconds of processor time a minute, in views that run the solver.
WORK_SECONDS: dict[str, float] = {"visitor": 10, "address": 30}

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "filters": {"outages": {"()": "gallery.site.outages.OutageFilter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["outages"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Huey would give itself a handler, and warn of each task that is still running.
        "huey": {"handlers": ["stderr"], "level": "ERROR", "propagate": False},
    },
}
