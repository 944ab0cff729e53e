"""Django's settings. Nothing needs configuring: docs/hosting.md lists the few variables that can be."""

import os

from potra.server import environment, key, smtp
from potra.wording.catalogue import LOCALE_FOLDER

POTRA_DATA = environment.data_folder()
POTRA_URL = environment.public_url()
POTRA_HOST = os.environ.get("POTRA_HOST", "").strip()
# As chosen on the host's page: a `server_address.Reach`, and which of this computer's addresses to give out.
POTRA_ACCESS = os.environ.get("POTRA_ACCESS", "")
POTRA_NETWORK_ADDRESS = os.environ.get("POTRA_NETWORK_ADDRESS", "")
POTRA_BACKUPS = os.environ.get("POTRA_BACKUPS", "").strip().lower() != "off"
POTRA_MAIL = smtp.relay(POTRA_URL)
POTRA_HTTPS = POTRA_URL.startswith("https:")
# Whose word is taken for a visitor's address and scheme, behind HTTPS.
POTRA_PROXIES = os.environ.get("POTRA_PROXIES") or "127.0.0.1,::1"
POTRA_TELEGRAM_TOKEN = os.environ.get("POTRA_TELEGRAM_TOKEN", "").strip()
POTRA_TELEGRAM_API = environment.telegram_api()
POTRA_DATABASE_FILE = POTRA_DATA / environment.DATABASE_FILE
POTRA_ADDRESS_FILE = POTRA_DATA / environment.ADDRESS_FILE
POTRA_COOKIE = "potra_login"
# Room for the longest sheet or post, with every character escaped.
POTRA_MAX_BODY = 2 * 1024 * 1024
# Four pictures and their post.
POTRA_MAX_UPLOAD = 102 * 1024 * 1024
POTRA_MAX_ARCHIVE = 500 * 1024 * 1024

SECRET_KEY = key.local_key(POTRA_DATA)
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
    "potra.server.middleware.activate_wording_language",
    "potra.server.middleware.guard_requests",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "potra.web.common.auth.VisitMiddleware",
    "potra.server.form_limits.limit_forms",
    "potra.server.throttle.Throttle",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "OPTIONS": {
            "environment": "potra.web.templating.environment",
            "context_processors": [
                "django.template.context_processors.csrf",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    # Only for the page of the API's routes, which is django-ninja's.
    {"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True},
]

DATABASES = {"default": environment.database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "table.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
CSRF_COOKIE_NAME = "potra_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "potra.web.common.errors.stale_form"
CSRF_TRUSTED_ORIGINS = [POTRA_URL] if POTRA_URL else []
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
# One picture as a whole body, or the cells that a roster's preview sends back.
DATA_UPLOAD_MAX_MEMORY_SIZE = 26 * 1024 * 1024
# A roster holds phones and allergies, which must not touch a temporary file.
FILE_UPLOAD_MAX_MEMORY_SIZE = 11 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000
# Browsers ignore this header on plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if POTRA_HTTPS else None
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if POTRA_HTTPS else 0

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
    "filters": {"discreet": {"()": "potra.server.failures.RedactingFilter"}},
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "filters": ["discreet"], "formatter": "dated"},
        "recent": {"class": "potra.server.recent_errors.Remember", "filters": ["discreet"]},
    },
    "root": {"handlers": ["console", "recent"], "level": "WARNING"},
    # Its warnings are every refusal and every 404.
    "loggers": {"django": {"handlers": [], "level": "ERROR"}, "django.security": {"level": "CRITICAL"}},
}
