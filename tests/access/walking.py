"""Making a request as somebody, seeing what it changed, and then undoing it."""

import json
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection, transaction
from django.http import HttpResponseBase
from django.shortcuts import resolve_url
from django.test import Client

from tests.access.deeds import deed_for


@dataclass
class Visit:
    who: str
    method: str
    address: str
    path: str
    reply: HttpResponseBase
    changed: list[str]

    def __str__(self):
        error = getattr(self.reply, "exc_info", None)
        ending = f" {error[1]!r}" if error else ""
        return f"{self.who}: {self.method} {self.address} gave {self.status}{ending}"

    @property
    def status(self):
        return self.reply.status_code

    @property
    def type(self):
        return self.reply.get("Content-Type", "").partition(";")[0]

    @cached_property
    def text(self):
        return self.reply.getvalue().decode(errors="replace")

    @property
    def refused(self):
        onward = self.reply.get("Location", "")
        signing_in = onward.startswith((resolve_url(settings.LOGIN_URL), "/admin/login/"))
        return signing_in or self.status in (401, 403, 404, 405)


class Walker:
    def __init__(self, world, **options):
        self.world, self.before = world, _tables()
        self.client = Client(raise_request_exception=False, **options)

    def path(self, address, **changes):
        values = self.world.values | changes
        return address.format(**{name: quote(str(it), ":") for name, it in values.items()})

    def visit(self, who, method, address, *, path=None, body=None):
        """With no `body`, a write sends one that would work for the right person."""
        path = path or self.path(address)
        if body is None and method != "GET":
            body = deed_for(address, self.world)
        self.client.cookies = deepcopy(self.world.cookies[who])
        cache.clear()
        statements = set()

        def note(execute, sql, *rest):
            statements.add(sql.split(maxsplit=1)[0])
            return execute(sql, *rest)

        with transaction.atomic():
            with connection.execute_wrapper(note):
                reply = self._send(who, method, path, body)
            wrote = statements & {"INSERT", "UPDATE", "DELETE"} and reply.status_code < 500
            after = _tables() if wrote else self.before
            transaction.set_rollback(True)
        # The test client keeps every template's context, which is most of a walk's memory.
        reply.context = reply.templates = None
        changed = [name for name, rows in after.items() if rows != self.before[name]]
        return Visit(who, method, address, path, reply, changed)

    def _send(self, who, method, path, body):
        headers = {"Game-Key": self.world.guest.key} if who == "guest" else {}
        if method == "POST" and not takes_json(path):
            return self.client.post(path, body, headers=headers)
        text = body if isinstance(body, str) else "" if body is None else json.dumps(body)
        return self.client.generic(method, path, text, "application/json", headers=headers)


def takes_json(address):
    path = address.partition("?")[0]
    return path.startswith("/api/") or path.endswith(("/tap/", "/map/changes/"))


def _tables():
    with connection.cursor() as cursor:
        return {
            table: cursor.execute(f'SELECT * FROM "{table}" ORDER BY 1').fetchall()
            for model in apps.get_models()
            if model is not Session and (table := model._meta.db_table)
        }
