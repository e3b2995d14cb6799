"""The floor: what any Django page costs here. The same middleware, 6 queries and a table of 60 rows."""

from functools import cache

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, HttpResponse
from django.template import Context, Template
from django.urls import path

from charmanager import urls

ROWS = 60
_PAGE = """<!doctype html><title>Floor</title><h1>{{ user.username }}</h1>
<p>{{ kind }}, {{ permission.name }}, {{ groups }}</p>
<table>{% for row in rows %}
<tr><td>{{ row.pk }}</td><td>{{ row.name }}</td><td>{{ row.codename }}</td><td>{{ row.content_type_id }}</td></tr>
{% endfor %}</table>"""


@cache
def _template() -> Template:
    return Template(_PAGE)


@login_not_required
def floor(request: HttpRequest) -> HttpResponse:
    """The session and the user are two of the queries. They are made Django's own way, so that the floor stays put."""
    session = SessionStore(request.session.session_key)
    context = {
        "user": ModelBackend().get_user(session[SESSION_KEY]),
        "kind": ContentType.objects.first(),
        "permission": Permission.objects.order_by("pk").first(),
        "groups": Group.objects.count(),
        "rows": Permission.objects.order_by("pk")[:ROWS],
    }
    return HttpResponse(_template().render(Context(context)))


urlpatterns = [path("floor/", floor), *urls.urlpatterns]
