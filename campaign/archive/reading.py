"""Reading and checking an export. Nothing here touches the database, so no lock is held."""

import base64
import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import IO, Any

from django.utils import timezone
from PIL import Image
from pydantic import AwareDatetime, NonNegativeInt
from pydantic_core import from_json

from campaign.archive.rows import Damaged, part, place_of, read_row, read_rows, reading
from campaign.archive.tables import (
    CAMPAIGN,
    ENGAGEMENTS,
    FORMAT,
    HISTORY,
    OPENING,
    RECORDS,
    SIDES,
    VERSION,
)
from campaign.archive.writing import POSITION
from campaign.models import (
    Campaign,
    Commentary,
    Engagement,
    FormerSeed,
    Opening,
    Ruling,
    Submission,
)
from campaign.models.log import EVENTS, ORDERS
from campaign.scenarios.files import counted_document, from_stored, picture_from
from campaign.scenarios.format import MAX_SIDES
from games import codec
from games.files.documents import NotJson, read_json
from games.files.pictures import LONGEST_SIDE
from games.files.text import MEGABYTE, quoted, within_limit
from rules.campaign import game
from rules.campaign.scaling import FULL_SIZE
from rules.campaign.state import Force, Phase, State
from rules.dice import Roll, commitment
from rules.reasons import Refusal
from rules.results import Party

LARGEST_UPLOAD = 25 * MEGABYTE
# For whoever runs the server, since years of photographs can outgrow an upload.
LARGEST_FILE = 1000 * MEGABYTE
MOST_ROWS = 200_000
MOST_PEOPLE = 1000
MOST_GAMES = 2000


@dataclass(frozen=True)
class Archive:
    """`rows` has the unsaved instances of each table, in the order of the `document`."""

    document: Mapping[str, Any]
    campaign: Campaign
    opening: Opening
    start: State
    position: State
    rows: Mapping[str, list[Any]]


def read_archive(file: IO[bytes], *, uploaded: bool) -> Archive:
    document = _document(file, uploaded)
    _check_size(document)
    campaign = read_row(CAMPAIGN, part(document, "campaign", dict), "“campaign”")
    opening = read_row(OPENING, part(document, "opening", dict), "“opening”")
    rows = {table.name: read_rows(table, document) for table in (SIDES, *HISTORY)}
    with reading("“opening”"):
        _check_version(opening)
        scenario = from_stored(counted_document(opening.scenario_json.encode(), uploaded=uploaded))
        if scenario.picture:
            picture_from(scenario.picture.data)
        start = codec.from_json(State, opening.state_json)
        game.check_state(start)
    for table in HISTORY:
        for number, row in enumerate(rows[table.name], 1):
            with reading(place_of(table, number)):
                _check_contents(row, start)
    position = _position(document, start, rows[RECORDS.name])
    with reading("“campaign”"):
        campaign.schedule.orders_close(timezone.now(), campaign.zone)
    campaign.seed = _seed(document, campaign, position)
    _check_games(document)
    return Archive(document, campaign, opening, start, position, rows)


def _parsed(file: IO[bytes], uploaded: bool) -> Any:
    largest = LARGEST_UPLOAD if uploaded else LARGEST_FILE
    data = bytearray()
    while len(data) <= largest and (more := file.read(MEGABYTE)):
        data += more
    if len(data) > largest:
        raise Refusal(f"The file is larger than the limit of {largest // MEGABYTE:,} MB.")
    if (encoding := json.detect_encoding(data)) != "utf-8":
        try:
            data = bytearray(data.decode(encoding), "utf-8")
        except UnicodeError as error:
            raise NotJson("it is not text") from error
    if len(data) > LARGEST_UPLOAD:
        _check_first_rows(data)
    return read_json(data, any_length=not uploaded)


def _check_first_rows(data: bytearray) -> None:
    """Parsing the whole of a long file is costly, and its beginning may show that it is false."""
    try:
        head = from_json(data[:MEGABYTE], allow_partial=True)
    except ValueError:
        return  # reading the whole will say where
    if not isinstance(head, dict):
        raise NotJson("it is not a set of named fields")
    for table in HISTORY if head.get("version") == VERSION else ():
        if isinstance(rows := head.get(table.name), list) and len(rows) > 1:
            read_row(table, rows[0], place_of(table, 1))


def _document(file: IO[bytes], uploaded: bool) -> dict[str, Any]:
    try:
        document = _parsed(file, uploaded)
    except NotJson as fault:
        raise Refusal(f"The file is not an exported campaign: {fault}.", field="file") from fault
    except Damaged:
        raise
    except Refusal as refusal:
        advice = " Whoever runs the site can import a larger one." if uploaded else ""
        raise Refusal(refusal.reason + advice, field="file") from refusal
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        cause = f'it does not say "format": "{FORMAT}"'
        raise Refusal(f"The file is not an exported campaign: {cause}.", field="file")
    if (version := part(document, "version", int | float)) != VERSION:
        raise Refusal(
            f"The file is version {quoted(str(version))} of the format, and this Praetorium "
            f"reads version {VERSION}. A later file needs a later Praetorium.",
            field="file",
        )
    return document


def _check_size(document: Mapping[str, Any]) -> None:
    counts = {
        "people": (len(part(document, "people", dict)), MOST_PEOPLE),
        "games": (len(part(document, "games", list)), MOST_GAMES),
        "rows": (sum(len(part(document, each.name, list)) for each in HISTORY), MOST_ROWS),
        "sides": (len(part(document, SIDES.name, list)), MAX_SIDES),
    }
    for what, (count, most) in counts.items():
        if count > most:
            raise Refusal(f"The file has more than the limit of {most:,} {what}.", field="file")


def _check_version(row: Any) -> None:
    if getattr(row, "version", 1) != 1:
        raise Refusal("It was stored by a later Praetorium.")


def _check_contents(row: Any, start: State) -> None:
    """Reads what a page would read later, so that none can fail on it."""
    _check_version(row)
    sides: list[str] = []
    if isinstance(row, RECORDS.model):
        codec.load(tuple[Roll, ...], row.rolls)
        codec.from_json(EVENTS, row.events_json)
    elif isinstance(row, Submission):
        codec.from_json(ORDERS, row.orders_json)
    elif isinstance(row, Ruling):
        sides = codec.load(list[str], row.sides)
    elif isinstance(row, Engagement):
        sides = _check_engagement(row, start)
    elif isinstance(row, Commentary) and row.photograph:
        _check_photograph(bytes(row.photograph))
    elif isinstance(row, FormerSeed) and row.seed and commitment(row.seed) != row.seed_hash:
        raise Refusal("The seed does not match its hash.")
    if not start.sides.keys() >= set(sides):
        raise Refusal("It names a side that is not in the campaign.")


def _check_engagement(row: Engagement, start: State) -> list[str]:
    """Returns the sides that it names."""
    start.map.name(row.place)
    codec.load(list[AwareDatetime], row.dates_offered)
    codec.load(list[tuple[Party, int]], row.commands_offered)
    codec.load(dict[str, NonNegativeInt], row.left_off)
    if not all(0 < scale <= FULL_SIZE for scale in (row.scale, row.scale_asked or FULL_SIZE)):
        raise Refusal(f"A game’s scale is 1 to {FULL_SIZE} per cent.")
    forces = codec.load(tuple[Force, ...], [row.attacker, row.defender])
    return [side for force in forces for side in force.sides]


def _check_photograph(data: bytes) -> None:
    """It is kept byte for byte, and will be served as WebP."""
    with Image.open(io.BytesIO(within_limit(data)), formats=["WEBP"]) as picture:
        if max(picture.size) > LONGEST_SIDE:
            raise Refusal("A photograph is larger than any that Praetorium keeps.")


def _position(document: Mapping[str, Any], start: State, records: list[Any]) -> State:
    """The stored events must lead to the position that the file gives."""
    with reading("“records”"):
        standing = (record for record in records if not record.superseded)
        folded = game.fold(start, (event for record in standing for event in record.events))
    with reading("“position”"):
        given = codec.load(State, codec.dump(State, start) | part(document, "position", dict))
        for name in POSITION:
            if getattr(given, name) != getattr(folded, name):
                raise Refusal(f"The records do not lead to what it says of the {name}.")
        game.check_state(folded)
    return folded


def _seed(document: Mapping[str, Any], campaign: Campaign, position: State) -> str:
    """Empty for a campaign that is still being played, whatever the file says."""
    if position.phase is not Phase.FINISHED:
        return ""
    seed: str = part(document, "seed", str)
    if commitment(seed) != campaign.seed_hash:
        raise Damaged("“seed”", "it does not match the hash that was published.")
    return seed


def _check_games(document: Mapping[str, Any]) -> None:
    if len(document["games"]) != len(document[ENGAGEMENTS.name]):
        raise Damaged("“games”", "there should be one for each engagement.")
    for number, each in enumerate(document["games"], 1):
        with reading(f"“games”, number {number}"):
            for note in each["notes"]:
                if note["photograph"]:
                    _check_photograph(base64.b64decode(note["photograph"]))
