from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate

from campaign import backups
from rules.reasons import Refusal


class Command(migrate.Command):
    help = "Updates the database's tables, after backing up an embedded site."

    def handle(self, *args: Any, **options: Any) -> None:
        # Only by this signal does Django say that there really is something to do.
        sender = apps.get_app_config("campaign")
        pre_migrate.connect(self.back_up, sender)
        try:
            super().handle(*args, **options)
        finally:
            pre_migrate.disconnect(self.back_up, sender)

    def back_up(self, plan: list[Any], **signal: Any) -> None:
        if not plan or not MigrationRecorder(connection).applied_migrations():
            return
        if not backups.is_embedded():
            self.stderr.write("Only an embedded site is backed up before its tables are changed.")
            return
        try:
            self.stdout.write(f"Backed up to {backups.back_up_before_migrating()}")
        except Refusal as refusal:
            raise CommandError(
                f"Nothing was migrated, for want of a backup. {refusal}"
            ) from refusal
