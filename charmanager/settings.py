"""All settings, driven by the environment. docs/hosting.md describes each variable."""

from importlib.metadata import version
from urllib.parse import urlsplit

import django_stubs_ext

from charmanager.site import environment
from charmanager.site.assets import asset_folder, static_fingerprint
from charmanager.site.data_folder import stored_secret_key
from charmanager.site.database import database_settings

# Lets annotations such as ModelAdmin[User] run.
django_stubs_ext.monkeypatch()

DEBUG = environment.flag("CHARMANAGER_DEBUG")
SECRET_KEY = environment.text("CHARMANAGER_SECRET_KEY") or stored_secret_key()
PUBLIC_URL = environment.public_url()
PROXY_COUNT = environment.number("CHARMANAGER_PROXIES", 0, minimum=0)
SIGNUP_CLOSED = environment.flag("CHARMANAGER_SIGNUP_CLOSED")
CONTACT_TEXT = environment.text("CHARMANAGER_CONTACT")
PUBLIC_CALLS_PER_MINUTE = environment.number("CHARMANAGER_PUBLIC_CALLS_PER_MINUTE", 600)
COSTLY_CALLS_PER_MINUTE = environment.number("CHARMANAGER_COSTLY_CALLS_PER_MINUTE", 120)
# Each thread keeps one database connection.
THREADS_PER_WORKER = environment.number("CHARMANAGER_THREADS", 4)
STREAMS_PER_WORKER = environment.number("CHARMANAGER_STREAMS", 1000, minimum=0)

INSTALLED_APPS = [
    "rules",
    "charmanager.live",
    "charmanager.accounts",
    "charmanager.pages",
    "charmanager.operations",
    "charmanager.campaigns",
    "charmanager.characters",
    "charmanager.party",
    "charmanager.bestiary",
    "charmanager.magic_items",
    "charmanager.shops",
    "charmanager.maps",
    "charmanager.encounters",
    "charmanager.bouts",
    "charmanager.loot",
    "charmanager.game",
    "charmanager.house_rules",
    "charmanager.reference",
    "charmanager.downtime",
    "charmanager.imports",
    "charmanager.odds",
    "charmanager.exports",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
    "template_partials.apps.SimpleAppConfig",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "charmanager.site.middleware.CompressTextMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "charmanager.site.middleware.limit_body_size",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "charmanager.site.bidi.isolate_right_to_left",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "charmanager.accounts.middleware.PlayerRequiredMiddleware",
]

ROOT_URLCONF = "charmanager.urls"
WSGI_APPLICATION = "charmanager.wsgi.application"

# Storage

DATABASES = {"default": database_settings()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# allauth counts attempts in the default cache. In the database, the counts hold across processes and restarts.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "accounts_limitcounter",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
    "process": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}},
}

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [asset_folder("templates")],
        "OPTIONS": {
            "builtins": [
                "template_partials.templatetags.partials",
                "charmanager.site.addresses",
                "charmanager.site.reusing",
                "charmanager.characters.templatetags.icons",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "charmanager.accounts.context_processors.player",
                "charmanager.manual.screens.help_link",
            ],
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [
                        (
                            "django.template.loaders.cached.Loader",
                            [
                                "django.template.loaders.filesystem.Loader",
                                "django.template.loaders.app_directories.Loader",
                            ],
                        )
                    ],
                )
            ],
        },
    }
]

FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATICFILES_DIRS = [asset_folder("static")]
STATIC_URL = "/static/" if DEBUG else f"/static/{static_fingerprint(asset_folder('static'))}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = None if DEBUG else "^/static/"

LANGUAGE_CODE = "en-gb"
USE_I18N = False
USE_THOUSAND_SEPARATOR = False
TIME_ZONE = "UTC"
DATE_FORMAT = "j F Y"

# Security

_https = PUBLIC_URL.startswith("https://")
ALLOWED_HOSTS = environment.allowed_hosts(PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "charmanager.pages.errors.csrf_failure"
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = _https
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXY_COUNT else None
# Without the proxy's word on the scheme every request looks plain, and would be redirected for ever.
SECURE_SSL_REDIRECT = _https and PROXY_COUNT > 0
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
# A spell in the house-rule editor can have 100 effects, of about 20 fields each.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3000
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Accounts

_smtp = environment.smtp_server(PUBLIC_URL)
MAIL_ENABLED = bool(_smtp)
if MAIL_ENABLED:
    EMAIL_HOST, EMAIL_PORT = _smtp["host"], _smtp["port"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _smtp["user"], _smtp["password"]
    EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp["scheme"] == "smtp+tls", _smtp["scheme"] == "smtps"
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = environment.text("CHARMANAGER_MAIL_FROM", f"charmanager@{urlsplit(PUBLIC_URL).hostname}")

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["charmanager.accounts.backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "characters:list"
GUEST_LIFETIME_DAYS = 90
SESSION_ENGINE = "charmanager.site.sessions"
# A guest's session must last to the end of the guest's last day.
SESSION_COOKIE_AGE = (GUEST_LIFETIME_DAYS + 1) * 24 * 3600

ACCOUNT_ADAPTER = "charmanager.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "charmanager.accounts.forms.LoginForm",
    "signup": "charmanager.accounts.forms.SignupForm",
    "change_password": "charmanager.accounts.forms.ChangePasswordForm",
    "reset_password_from_key": "charmanager.accounts.forms.ResetPasswordKeyForm",
    "set_password": "charmanager.accounts.forms.SetPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", *(["email"] if MAIL_ENABLED else []), "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[charmanager] "
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
# A whole club may share one address.
ACCOUNT_RATE_LIMITS = {
    "login": "120/m/ip",
    "login_failed": "30/m/ip,10/5m/key",
    "signup": "60/m/ip",
    "join": "300/h/ip",
    "new_guest": f"{environment.number('CHARMANAGER_GUESTS_PER_HOUR', 200)}/h/ip",
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["charmanager.accounts.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["charmanager.site.parsers.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "charmanager.site.api_errors.in_our_words",
    "PAGE_SIZE": 50,
    "NUM_PROXIES": PROXY_COUNT,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "charmanager",
    "DESCRIPTION": "Build, check and keep characters for The Fantasy Trip.",
    "VERSION": version("charmanager"),
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "POSTPROCESSING_HOOKS": [],  # The stock one names each set of choices by its field, and many fields share a name.
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # The validator's badge would be fetched from an outside host.
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

# Django's default sends errors nowhere once DEBUG is off.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
