"""A plant nursery in the Django admin: python -m nursery PORT, with its database in the current folder."""

import json
import os
import sys

import django
from django.conf import settings
from django.core.management import call_command

CONTRIB = "django.contrib."
settings.configure(
    PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],  # the usual one is slow by design
    DEBUG=True,
    SECRET_KEY="for tests only",
    ROOT_URLCONF=__name__,
    EMAIL_HOST="127.0.0.1",
    EMAIL_PORT=int(os.environ.get("PACTS_SMTP_PORT", 0)),
    LOGIN_URL="/admin/",
    STATIC_URL="/static/",
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
    DATABASES={
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": "nursery.db",
            "OPTIONS": {"transaction_mode": "IMMEDIATE"},
        }
    },
    INSTALLED_APPS=[
        *(CONTRIB + app for app in "admin auth contenttypes sessions messages staticfiles".split()),
        "nursery",
    ],
    MIDDLEWARE=[
        CONTRIB + "sessions.middleware.SessionMiddleware",
        CONTRIB + "auth.middleware.AuthenticationMiddleware",
        CONTRIB + "messages.middleware.MessageMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "APP_DIRS": True,
            "OPTIONS": {
                "context_processors": [
                    "django.template.context_processors.request",
                    CONTRIB + "auth.context_processors.auth",
                    CONTRIB + "messages.context_processors.messages",
                ]
            },
        }
    ],
)
django.setup()


def prepared():
    from django.contrib import admin
    from django.contrib.auth.models import User
    from django.contrib.auth.views import PasswordResetView
    from django.http import JsonResponse
    from django.urls import include, path

    from nursery.models import Bed, Plant

    call_command("migrate", run_syncdb=True, verbosity=0)
    User.objects.create_superuser("keeper", password="green-fingers")
    north, _ = (Bed.objects.create(name=name) for name in ("North", "South"))
    for name in ("Mint", "Mint, apple", "Rue", "Sage", "Thyme"):
        Plant.objects.create(name=name, bed=north, pots=1)

    def new_keeper(request):
        User.objects.create_user(**json.loads(request.body), password="forgotten", is_staff=True)
        return JsonResponse({}, status=201)

    return [
        path("api/keepers", new_keeper),
        path("reset/", PasswordResetView.as_view(), name="admin_password_reset"),
        path("accounts/", include("django.contrib.auth.urls")),
        path("admin/", admin.site.urls),
    ]


urlpatterns = prepared()
call_command("runserver", sys.argv[1], use_reloader=False)
