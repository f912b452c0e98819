"""The `praetorium` command, which is also manage.py."""

import io
import os
import sys

from django.core.management import execute_from_command_line

from rules.reasons import Refusal


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for a terminal that has only ASCII
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.site.settings")
    # The demo has a data folder of its own, which must be known before the settings load.
    if "--demo" in sys.argv:
        os.environ["PRAETORIUM_DEMO_FOLDER"] = "1"
    arguments = [each for each in sys.argv if each != "--demo" or "up" in sys.argv]
    try:
        execute_from_command_line(arguments)
    except Refusal as refusal:  # of a setting, before any command can catch it
        sys.exit(str(refusal))
