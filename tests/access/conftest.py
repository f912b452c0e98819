import pytest
from django.db import transaction
from django.test import override_settings

from tests.access.walking import Walker
from tests.access.world import World


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker, tmp_path_factory):
    """Made once for a module, in a transaction that is never committed."""
    uploads = override_settings(MEDIA_ROOT=tmp_path_factory.mktemp("uploads"))
    with django_db_blocker.unblock(), uploads, transaction.atomic():
        yield World()
        transaction.set_rollback(True)


@pytest.fixture
def walker(world, db):
    return Walker(world)
