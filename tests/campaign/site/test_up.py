"""`up` as a real process, with a data folder of its own."""

import signal
from datetime import UTC, datetime, timedelta

import pytest
import requests

from tests.services.sites import Site


@pytest.fixture
def site():
    with Site() as site:
        yield site


def test_the_demo_resolves_a_deadline_by_itself_and_survives_a_restart(site):
    process = site.serve("--demo")
    campaign = f"{site.url}/api/v1/campaigns/gaul-52/"
    caesar, organiser = (
        {"Authorization": f"Token {site.command('issue_token', name).stdout.strip()}"}
        for name in ("caesar", "organiser")
    )
    requests.put(f"{campaign}orders/", json={"turn": 1, "orders": []}, headers=caesar)
    soon = datetime.now(UTC) + timedelta(seconds=3)
    requests.put(f"{campaign}deadline/", json={"deadline": soon.isoformat()}, headers=organiser)

    process.wait_for("Resolved gaul-52, turn 1 orders")
    resolved = requests.get(campaign, headers=caesar).json()
    assert process.stop(signal.SIGTERM) == 0

    site.serve("--demo")
    assert requests.get(campaign, headers=caesar).json() == resolved


def test_stopping_does_not_wait_for_a_long_job_and_the_next_start_takes_it_up(site):
    process = site.serve()
    imports = "from games.jobs.queue import start_job; from tests.games.work import take_an_age"
    site.command("shell", "--command", f"{imports}; start_job(take_an_age, [])")
    process.wait_for("The long job has begun.")

    assert process.stop(signal.SIGTERM) == 0

    assert site.serve().wait_for("The long job has begun.")


def test_a_real_site_prints_its_first_link_and_a_second_up_says_the_port_is_taken(site):
    link = site.serve().wait_for("first account").split()[-1]
    assert "Make an account" in requests.get(link).text

    second = site.command("up", "--port", str(site.port))

    assert second.returncode == 1
    assert second.stderr.startswith("CommandError: Cannot serve on 127.0.0.1:")


def test_a_folder_in_use_is_refused_until_its_site_has_stopped_or_been_killed(site):
    first = site.serve()

    second = site.start("--port", "0")
    assert "is in use" in second.wait_for("Praetorium")
    assert second.child.wait() == 1
    assert "is in use" in site.command("restore", "club.zip").stderr

    first.stop()
    assert site.serve()


def test_check_deploy_is_clean_when_served_over_https():
    with Site(PRAETORIUM_URL="https://club.example") as site:
        checked = site.command("check", "--deploy", "--fail-level", "WARNING")

    assert checked.returncode == 0, checked.stderr
