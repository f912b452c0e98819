from celery import shared_task

from campaign.services import daily_backups, outbox, reminders, restoring
from campaign.services import sweep as sweeping
from games.jobs.queue import sweep_jobs


@shared_task
def sweep() -> None:
    with restoring.under_way:
        sweeping.sweep()
    sweep_jobs()
    reminders.remind()
    outbox.sweep()


@shared_task
def attend(uid: str, epoch: int, turn: int, phase: str) -> None:
    sweeping.attend(uid, epoch, turn, phase)


@shared_task
def back_up() -> None:
    daily_backups.keep_up()


@shared_task
def deliver() -> None:
    outbox.deliver()
