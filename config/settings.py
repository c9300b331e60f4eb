from pathlib import Path
from typing import Any

from csp.constants import NONE, SELF, UNSAFE_INLINE
from jinja2 import Undefined
from platformdirs import user_data_path

from config import environment
from config.data_folder import secret_key

BASE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = Path(
    environment.text("PULSETABLE_DATA") or user_data_path("pulsetable", appauthor=False)
).expanduser()

# Each game's builder, which names its rules.
GAMES = [
    "characters.builders.tva.TvaBuilder",
    "characters.builders.sufficiently_advanced.SufficientlyAdvancedBuilder",
    "characters.builders.timeless.TimelessBuilder",
    "characters.builders.custom.CustomBuilder",
    *environment.items("PULSETABLE_EXTRA_GAMES"),
]

_stored_key = secret_key(DATA_DIR)
SECRET_KEY = environment.text("PULSETABLE_SECRET_KEY", _stored_key)
DEBUG = environment.switch("PULSETABLE_DEBUG", False)
RATE_LIMITS = environment.switch("PULSETABLE_RATE_LIMITS", True)
# Not a host's setting: `serve --share` tells its workers where it writes the tunnel's address.
TUNNEL_FILE = DATA_DIR / _file if (_file := environment.text("PULSETABLE_TUNNEL_FILE")) else None
SIGN_UPS = environment.switch("PULSETABLE_SIGN_UPS", default=not TUNNEL_FILE)
LISTEN_HOST = environment.text("PULSETABLE_HOST", "127.0.0.1")
_this_computer = "127.0.0.1,::1,::ffff:127.0.0.1"  # The last is how `--host ::` sees the first.
TRUSTED_PROXIES = environment.text("PULSETABLE_TRUSTED_PROXIES", _this_computer)
if TUNNEL_FILE:  # Or all its visitors would count as one.
    TRUSTED_PROXIES += f",{_this_computer}"
WEBHOOK_ORIGINS = environment.origins("PULSETABLE_WEBHOOK_ORIGINS")
PUSH_ORIGINS = environment.origins("PULSETABLE_PUSH_ORIGINS")
# Friends reach a laptop by whatever name their network gives it, and no link is ever mailed.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "config",
    "sessions",
    "characters",
    "rules",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "servestatic",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "config.static_files.CompressedStaticFiles",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.HttpsWhereItIs",
    "config.middleware.Sessions",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.middleware.SignUpsAndErrors",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEST_RUNNER = "tests.runner.PytestRunner"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.static", "characters.plumbing.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    # For the live table, whose fragments it draws five times as quickly.
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"environment": "sessions.table_page.jinja.environment", "undefined": Undefined},
    },
]
FORM_RENDERER = "characters.forms.FormRenderer"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Workers share three things through Redis, and none has to last: the bell, presence and rate counts.
CHANNEL_LAYERS: dict[str, Any] = {}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}
if REDIS_URL := environment.redis_url():
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 1}], "prefix": "pulsetable"},
    }
    CACHES["default"] = {
        "BACKEND": "config.shared_cache.SharedCache",
        "LOCATION": REDIS_URL,
        "KEY_PREFIX": "pulsetable",
    }

AUTH_USER_MODEL = "characters.Person"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "log-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_ENGINE = "characters.accounts.log_ins"
# A guest's cookie is their only key, so it lasts as long as browsers allow.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
# Cookies ignore ports, so Django's default names would collide with any other Django site on localhost.
SESSION_COOKIE_NAME = "pulsetable_session"
CSRF_COOKIE_NAME = "pulsetable_csrf"
# Browsers ignore this header on plain http, and say so in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY: str | None = None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "style-src-attr": [UNSAFE_INLINE],  # meters pass their figures to CSS as custom properties
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024  # both sides of the longest prop, in any script

STATIC_URL = "static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
SERVESTATIC_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = "UTC"

LOG_LEVEL = environment.choice("PULSETABLE_LOG_LEVEL", "info", "debug", "warning", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "config.logs.DiscreetFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        **{package: {"level": LOG_LEVEL} for package in ("config", "sessions", "characters")},
        "django": {"handlers": [], "level": "ERROR"},
        # These two repeat themselves every second of an outage, which is logged where it is met.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg": {"level": "ERROR"},
    },
}

if PUBLIC_URL := environment.public_url():
    # This computer's own names stay, for health checks and for a GM at the laptop behind a tunnel.
    _own_names = ["localhost", "127.0.0.1", "[::1]"]
    _own_port = environment.text("PULSETABLE_PORT", "8000")
    ALLOWED_HOSTS = [PUBLIC_URL.host, *_own_names]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL.origin, *(f"http://{name}:{_own_port}" for name in _own_names)]
    FORCE_SCRIPT_NAME = PUBLIC_URL.path or None
    STATIC_URL = f"{PUBLIC_URL.path}/static/"
    SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = PUBLIC_URL.path or "/"
    if PUBLIC_URL.scheme == "https":
        SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
        SECURE_SSL_HOST = PUBLIC_URL.netloc
        SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
        SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin"
        # HSTS for subdomains and its preload list would bind the host's other sites, so they are not ours to set.
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
