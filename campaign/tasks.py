from celery import shared_task

from campaign.services import outbox, reminders
from campaign.services import sweep as sweeping
from games.jobs.queue import sweep_jobs


@shared_task
def sweep() -> None:
    sweeping.sweep()
    sweep_jobs()
    reminders.remind()
    outbox.sweep()


@shared_task
def attend(uid: str, epoch: int, turn: int, phase: str) -> None:
    sweeping.attend(uid, epoch, turn, phase)


@shared_task
def deliver() -> None:
    outbox.deliver()
