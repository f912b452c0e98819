import multiprocessing
import os
import threading
from datetime import timedelta

import pytest
from celery import current_app
from celery.contrib.testing.worker import start_worker
from celery.signals import task_postrun
from django.utils import timezone

from games.jobs.queue import MOST_ATTEMPTS, run_waiting_jobs, start_job, sweep_jobs
from games.models import Job
from tests.games import work

pytestmark = pytest.mark.django_db


def abandon(job, **more):
    """As a worker leaves it that was killed some time ago."""
    lapsed = timezone.now() - timedelta(seconds=1)
    Job.objects.filter(pk=job.pk).update(status="running", leased_until=lapsed, **more)


def test_work_is_done_in_a_child_process_of_lower_priority():
    start_job(work.add_up, [1, 2, 3])
    run_waiting_jobs()
    job = Job.objects.get()
    assert (job.status, job.done, job.result["sum"]) == ("done", 3, 6)
    assert job.result["process"] != os.getpid()
    assert job.result["niceness"] == min(os.nice(0) + 10, 19)


def test_a_job_that_refuses_or_dies_fails_alone():
    for each in (work.die, work.refuse):
        start_job(each, [])
    run_waiting_jobs()
    assert list(Job.objects.values_list("status", "error")) == [
        ("failed", "Something went wrong on the server."),
        ("failed", "The map has no places."),
    ]


def test_a_job_that_takes_too_long_is_stopped_though_it_never_reports(monkeypatch):
    monkeypatch.setattr("games.jobs.child.LONGEST_MINUTES", 0.001)
    start_job(work.take_an_age, [])
    run_waiting_jobs()
    assert Job.objects.get().error == "This took more than 0.001 minutes, and was stopped."
    assert multiprocessing.active_children() == []


def test_asking_twice_queues_once():
    assert start_job(work.add_up, [1], "sum") == start_job(work.add_up, [1], "sum")


def test_jobs_run_one_at_a_time():
    abandon(start_job(work.add_up, [1]))
    second = start_job(work.add_up, [2])
    run_waiting_jobs()
    assert Job.objects.get(pk=second.pk).status == "waiting"


def test_a_job_that_keeps_killing_its_worker_is_given_up():
    abandon(start_job(work.add_up, [1]), attempts=MOST_ATTEMPTS)
    sweep_jobs()
    assert Job.objects.get().status == "failed"


@pytest.mark.django_db(transaction=True)
def test_the_sweep_has_a_worker_finish_a_job_whose_worker_and_message_were_lost():
    abandon(start_job(work.add_up, [4, 5]), attempts=1)
    current_app.control.purge()
    finished = threading.Event()

    def note(**_):
        finished.set()

    task_postrun.connect(note)
    with start_worker(current_app, pool="solo", perform_ping_check=False):
        sweep_jobs()
        assert finished.wait(60)
    assert Job.objects.get().result["sum"] == 9
