"""Long work as rows in the database, so that a lost queue or a killed worker loses nothing.

Work is a module-level function `work(arguments, progress) -> result`, from plain data to plain
data. It calls `progress(done, total)` as it goes, may raise a `Refusal`, and has to be safe to
run twice. It runs in a child process, and should not use the database.
"""

import json
import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from celery import current_app
from celery.worker import state as worker
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.jobs.child import Progress, run_in_child
from games.models import Job
from rules.reasons import Refusal

LEASE = timedelta(seconds=60)
KEPT_FOR = timedelta(days=14)
MOST_ATTEMPTS = 3
MOST_WAITING = 50

log = logging.getLogger(__name__)


def start_job(work: Callable[[Any, Progress], Any], arguments: Any, key: str = "") -> Job:
    """Queues the work, unless a job with the same key is under way or done."""
    with transaction.atomic():
        job = job_for(key)
        if job and job.status != Job.Status.FAILED:
            return job
        if Job.objects.filter(status=Job.Status.WAITING).count() >= MOST_WAITING:
            raise Refusal("The server has a queue of work to get through. Try again shortly.")
        transaction.on_commit(_wake_worker, robust=True)
        return Job.objects.create(
            work=f"{work.__module__}.{work.__name__}", arguments_json=json.dumps(arguments), key=key
        )


def job_for(key: str) -> Job | None:
    return Job.objects.filter(key=key).defer("arguments_json").last() if key else None


def sweep_jobs() -> None:
    """Takes jobs back from workers that died, wakes a worker if any wait, and forgets old ones."""
    now = timezone.now()
    # Each write is guarded by a read, since on SQLite even an empty write takes the lock.
    abandoned = Job.objects.filter(status=Job.Status.RUNNING, leased_until__lt=now)
    if abandoned.exists():
        abandoned.filter(attempts__gte=MOST_ATTEMPTS).update(
            status=Job.Status.FAILED, error="The server was interrupted each time it tried this."
        )
        abandoned.update(status=Job.Status.WAITING, done=0)
    old = Job.objects.filter(created_at__lt=now - KEPT_FOR)
    if old.exists():
        old.delete()
    unfinished = Job.objects.filter(status__in=[Job.Status.WAITING, Job.Status.RUNNING])
    if set(unfinished.values_list("status", flat=True)) == {Job.Status.WAITING}:
        _wake_worker()


def run_waiting_jobs() -> None:
    while not _is_stopping() and (job := _claim()):
        _run(job)


def _is_stopping() -> bool:
    return worker.should_stop is not None


def _wake_worker() -> None:
    # No retries: a page must not wait for a broker that is down, and the sweep will ask again.
    current_app.send_task("games.tasks.run_jobs", retry=False, ignore_result=True)


def _claim() -> Job | None:
    waiting = Job.objects.filter(status=Job.Status.WAITING)
    if (job := waiting.first()) is None:
        return None
    try:
        with transaction.atomic():
            claimed = waiting.filter(pk=job.pk, attempts=job.attempts).update(
                status=Job.Status.RUNNING,
                attempts=F("attempts") + 1,
                leased_until=timezone.now() + LEASE,
            )
    except IntegrityError:  # another is running, and its worker will come to this one next
        return None
    job.attempts += 1
    return job if claimed else None


def _leased(job: Job) -> QuerySet[Job]:
    """The job's row, unless it has since been taken back from this worker."""
    return Job.objects.filter(pk=job.pk, attempts=job.attempts, status=Job.Status.RUNNING)


def _run(job: Job) -> None:
    def progress(done: int, total: int) -> None:
        if _is_stopping():  # or the process could not end until the job did
            _leased(job).update(status=Job.Status.WAITING, done=0, attempts=F("attempts") - 1)
        if not _leased(job).update(done=done, total=total, leased_until=timezone.now() + LEASE):
            raise Refusal("The job was taken back.")

    try:
        result = run_in_child(job.work, job.arguments_json, progress)
    except Refusal as refusal:
        _leased(job).update(status=Job.Status.FAILED, error=str(refusal))
    except ChildProcessError:
        log.exception("Job %s (%s) failed", job.pk, job.work)
        _leased(job).update(status=Job.Status.FAILED, error="Something went wrong on the server.")
    else:
        _leased(job).update(status=Job.Status.DONE, done=F("total"), result=result)
