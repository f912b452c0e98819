import os
import random
import secrets

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone
from hypothesis import HealthCheck, settings
from rest_framework.test import APIClient

from campaign import demo
from campaign.configuration.models import Site
from campaign.models import Campaign
from campaign.site import processes
from campaign.site.celery import app as celery
from tests.campaign.clubs import Club

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--database-only",
        action="store_true",
        help="leave out the browser's tests, and those that use neither database nor broker",
    )


def pytest_collection_modifyitems(config, items):
    """The rest, those that start sites of their own too, are the same whatever the servers are."""
    if config.getoption("--database-only"):
        items[:] = [
            each
            for each in items
            if each.get_closest_marker("django_db") or "django_db_setup" in each.fixturenames
            if "browser" not in each.fixturenames
        ]


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test often waits for a deadline or another process."""
    return (yield) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """A test gets the same seeds, and so dice, on every run. PRAETORIUM_LUCK deals it others."""
    chance = random.Random(item.nodeid + os.environ.get("PRAETORIUM_LUCK", ""))
    secrets.token_hex = lambda length=32: chance.randbytes(length).hex()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("PRAETORIUM_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipped where everything should be installed: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _nothing_left_by_the_last_test():
    cache.clear()
    timezone.deactivate()


@pytest.fixture
def person(db, django_user_model):
    """person("caesar") is that account, made on first use."""
    return lambda username: django_user_model.objects.get_or_create(username=username)[0]


@pytest.fixture
def client_for(db):
    """A client for the pages, signed in as the user, or as nobody."""

    def client_for(user=None):
        Site.current()  # which is then kept, and is no part of any count of queries
        client = Client()
        if user:
            client.force_login(user)
        return client

    return client_for


@pytest.fixture
def api_for(db):
    """A client for the API, acting as the user, or as nobody."""

    def api_for(user=None):
        client = APIClient()
        client.force_authenticate(user)
        return client

    return api_for


@pytest.fixture
def club(db):
    """A small campaign under way: see tests/campaign/clubs.py."""
    return Club.found()


@pytest.fixture
def gaul(db):
    """The demo's campaign, with `caesar`, `vercingetorix`, `organiser` and `umpire`."""
    demo.set_up()
    return Campaign.objects.get(slug=demo.SLUG)


@pytest.fixture
def background(transactional_db):
    """A real Celery worker and beat, on the memory broker or on REDIS_URL."""
    celery.control.purge()
    with processes.worker(), processes.beat():
        yield
