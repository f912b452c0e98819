import json
from argparse import ArgumentParser
from decimal import Decimal
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.files.text import read_upload
from games.lists.reader import Line, Reading, file_as_text, read_list
from games.lists.wording import unit_in_brief
from rules.reasons import Refusal
from rules.score.profile import Profile
from rules.score.shipped import PROFILES
from rules.score.terms import Terms
from rules.troops import Unit


class Command(BaseCommand):
    help = "Reads an army list from a text, CSV or XLSX file, and prices it."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--rules", choices=PROFILES, help="read it in that game’s terms")
        parser.add_argument("--json", action="store_true", help="print one JSON document")

    def handle(self, *args: Any, **options: Any) -> None:
        reading = _read(options["file"], PROFILES.get(options["rules"]))
        if options["json"]:
            self.stdout.write(json.dumps(_document(reading), indent=2))
            return
        for line in reading.lines:
            self.stdout.writelines(_report(line, reading.profile))
        left_out = f" Lines not understood: {len(reading.unread)}." if reading.unread else ""
        self.stdout.write(f"Total: {Terms(reading.profile).priced(reading.units)}.{left_out}")


def _read(path: Path, profile: Profile | None) -> Reading:
    try:
        with path.open("rb") as file:
            reading = read_list(file_as_text(read_upload(file)), profile=profile)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}.") from error
    except Refusal as refusal:
        raise CommandError(f"{path}: {refusal}") from refusal
    if not reading.lines:
        raise CommandError(f"{path}: The file is empty.")
    return reading


def _report(line: Line, profile: Profile | None) -> list[str]:
    said = [f"{unit_in_brief(it)}: {Terms(profile).priced([it])}" for it in line.units]
    said += [f"Assumed: {each}" for each in line.assumptions]
    if line.problem:
        said.append(f"Not understood: {line.text!r}. {line.problem}")
    return [f"{line.number:>4}  {each}\n" for each in said or [line.meaning]]


def _document(reading: Reading) -> dict[str, Any]:
    return {
        **({"points": _number(reading.points)} if reading.profile else {}),
        "total_ap": _number(reading.total_ap),
        "units": [_unit(unit, reading.profile) for unit in reading.units],
        "unread": [line.text for line in reading.unread],
        "name": reading.name,
        "assumed": [
            {"line": line.number, "reason": each}
            for line in reading.assumed
            for each in line.assumptions
        ],
        "problems": [{"line": line.number, "reason": line.problem} for line in reading.unread],
    }


def _unit(unit: Unit, profile: Profile | None) -> dict[str, Any]:
    fields = ("count", "drill", "type", "grade", "role", "name", "command")
    numbers = {"ap": unit.ap}
    if profile:
        numbers |= {"points": profile.points([unit]), "worth": profile.worth_of(unit)}
    return {name: getattr(unit, name) for name in fields} | {
        name: _number(number) for name, number in numbers.items()
    }


def _number(points: Decimal) -> int | float:
    return int(points) if points == int(points) else float(points)
