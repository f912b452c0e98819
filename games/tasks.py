from celery import shared_task

from games.jobs.queue import run_waiting_jobs


@shared_task
def run_jobs() -> None:
    run_waiting_jobs()
