"""Django's settings. Nothing needs configuring: docs/hosting.md lists the few variables that can be."""

from potra.server import data
from potra.wording.catalogue import LOCALE_FOLDER

POTRA_DATA = data.data_folder()
POTRA_URL = data.public_url()
POTRA_ADDRESS_FILE = POTRA_DATA / "address"
POTRA_COOKIE = "potra_login"
# Room for the longest sheet or post, with every character escaped.
POTRA_MAX_BODY = 2 * 1024 * 1024
# Four pictures, or a roster.
POTRA_MAX_UPLOAD = 42 * 1024 * 1024

SECRET_KEY = data.secret_key(POTRA_DATA)
DEBUG = False
# Phones reach a laptop by whatever name or number it has. Nothing is sent out to an address taken from a request.
ALLOWED_HOSTS = ["*"]
ROOT_URLCONF = "potra.server.urls"
INSTALLED_APPS = ["django.contrib.staticfiles", "django_htmx", "ninja", "potra.table", "potra.web"]
MIDDLEWARE = [
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "potra.server.middleware.in_the_readers_language",
    "potra.server.middleware.guarded",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "potra.web.visits.VisitMiddleware",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "potra.web.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": POTRA_DATA / data.DATABASE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that turns into a write fails at once if another writer got there first.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "table.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
CSRF_COOKIE_NAME = "potra_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "potra.web.problems.stale_form"
CSRF_TRUSTED_ORIGINS = [POTRA_URL] if POTRA_URL else []
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
DATA_UPLOAD_MAX_MEMORY_SIZE = POTRA_MAX_UPLOAD
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
# Browsers ignore this header on plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if POTRA_URL.startswith("https:") else None

LANGUAGE_CODE = "en"
LANGUAGES = [("es", "Español"), ("en", "English")]
LANGUAGE_COOKIE_NAME = "potra_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = [LOCALE_FOLDER]
# Only for browsers without JavaScript: the others say where they are.
TIME_ZONE = "Europe/Madrid"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 7 * 24 * 60 * 60

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Its warnings are every 404, with the path, which may be an invitation.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
