"""The quick version of `python -m tests.faults`, on the stack that the other tests are using."""

import subprocess
import sys

import pytest
from django.conf import settings


@pytest.mark.django_db  # which keeps it in the run on PostgreSQL, where it drills the other stack
def test_nothing_acknowledged_is_lost_and_each_turn_resolves_once():
    stack = "scaled" if settings.REDIS_URL else "embedded"

    drill = subprocess.run(
        [sys.executable, "-m", "tests.faults", stack, "--kills", "2"],
        capture_output=True,
        text=True,
    )

    assert drill.returncode == 0, drill.stdout + drill.stderr
    assert "all kept" in drill.stdout
