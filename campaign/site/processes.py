"""The three long-running parts of a site: the web server, the Celery worker and beat."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ifaddr
from celery.beat import EmbeddedService
from celery.worker import state
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from waitress.server import create_server

from campaign.site.celery import app
from campaign.site.turnstile import Turnstile

EVERY_ADDRESS = ("0.0.0.0", "::")
LARGEST_REQUEST = 110 * 1024 * 1024  # a campaign export with its photographs
WEB_THREADS = 4
# One may be waiting on a forecast and one on a mail server, and deadlines must still run.
WORKER_THREADS = 4


def web_server(host: str, port: int) -> Any:
    """A server that is listening, and answers once it is run."""
    behind_proxy: dict[str, Any] = {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
    site = get_wsgi_application()
    return create_server(
        Turnstile(site) if connection.vendor == "sqlite" else site,
        host=host,
        port=port,
        threads=WEB_THREADS,
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_REQUEST,
        ident="Praetorium",
        **(behind_proxy if settings.TRUSTED_PROXY else {}),
    )


def names_served(host: str) -> list[str]:
    """What a browser may call this machine, the likeliest first."""
    if host not in EVERY_ADDRESS:
        return [f"[{host}]" if ":" in host else host]
    own = [str(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    return sorted(own, key=lambda each: (each.startswith("127."), not each.startswith("192.168.")))


@contextmanager
def worker() -> Iterator[None]:
    ready = threading.Event()
    controller = app.WorkController(
        app=app,
        pool_cls="threads",
        concurrency=WORKER_THREADS,
        ready_callback=lambda consumer: ready.set(),
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    thread = threading.Thread(target=controller.start, name="worker", daemon=True)
    thread.start()
    ready.wait(timeout=3)  # not for ever: Redis may be down, and the worker keeps trying
    try:
        yield
    finally:
        _stop(thread)


def _stop(worker_thread: threading.Thread) -> None:
    # The flag that Celery's own signal handlers set: the worker's loop sees it and winds down.
    state.should_stop = 0  # type: ignore[assignment]
    worker_thread.join(timeout=10)
    state.should_stop = None


@contextmanager
def beat() -> Iterator[None]:
    # The plain scheduler keeps no file: all the times that matter are in the database.
    service: Any = EmbeddedService(app, thread=True, scheduler_cls="celery.beat:Scheduler")
    service.start()
    try:
        yield
    finally:
        service.stop()
