import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")

app = Celery("praetorium")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Threads that queue a task must find this app, and not Celery's blank default.
app.set_default()
