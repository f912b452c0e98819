import os
from typing import Any

from celery import Celery, signals
from django.db import close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")

app = Celery("praetorium")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Threads that queue a task must find this app, and not Celery's blank default.
app.set_default()


@signals.task_prerun.connect
@signals.task_postrun.connect
def _keep_a_sound_connection(**_: Any) -> None:
    """As around a request: Django drops only a connection that is old or has failed."""
    close_old_connections()
