import json
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from campaign.maps.cautions import cautions
from campaign.maps.readers.assembly import read_map
from games.files.text import read_upload
from rules.reasons import Refusal
from rules.words import so_many


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return read_upload(file)
    except OSError as error:
        raise CommandError(f"{path} cannot be read: {error.strerror}.") from error


class Command(BaseCommand):
    help = "Reads a map from CSV, XLSX, GeoJSON or KML, and says what it holds."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("places", type=Path)
        parser.add_argument("routes", type=Path, nargs="?")
        parser.add_argument("--json", action="store_true", help="print one JSON document")

    def handle(self, *args: Any, places: Path, routes: Path | None, **options: Any) -> None:
        try:
            read = read_map(_contents(places), _contents(routes) if routes else None)
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        warnings = [*read.notes, *(each.text for each in cautions(read.places, read.routes))]
        counts = {
            "places": len(read.places),
            "routes": len(read.routes),
            "total_cost": sum(route.cost for route in read.routes),
        }
        if options["json"]:
            self.stdout.write(json.dumps({**counts, "bounds": read.bounds, "warnings": warnings}))
            return
        size = f"{so_many(len(read.places), 'place')} and {so_many(len(read.routes), 'route')}"
        cost = so_many(counts["total_cost"], "march point")
        self.stdout.write(f"{size}, costing {cost} in all.")
        self.stdout.write("West {}, south {}, east {}, north {}.".format(*read.bounds))
        for warning in warnings:
            self.stdout.write(f"Warning: {warning}")
