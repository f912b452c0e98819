"""What the API takes and gives. The parts that belong to a rule set are described by its types."""

from datetime import datetime
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AwareDatetime, BaseModel, Field

from games.forecast import Forecast
from games.kinds import all_kinds
from games.models import Entry, Game, Job, Source
from games.services.notes import LONGEST_NOTE
from games.services.steps import TableDice, field_of_any_kind
from rules import offers
from rules.results import Party

Outcome = Annotated[dict[str, Any], field_of_any_kind("outcome")]
Setup = Annotated[dict[str, Any], field_of_any_kind("setup")]
Name = Annotated[str, Field(min_length=1, max_length=60)]
Reason = Annotated[str, Field(max_length=1000)]
Basis = Annotated[
    str, Field(max_length=40, description="The game’s, as last read. If it has changed, 409.")
]
ReportNumber = Annotated[int, Field(ge=1, le=1_000_000)]
Offset = Annotated[int, Field(ge=0, le=1_000_000)]


class NewGame(BaseModel):
    kind: Literal[tuple(all_kinds())]  # type: ignore[valid-type]
    title: str = Field(min_length=1, max_length=200)
    attacker: Name
    defender: Name
    setup: Setup


class Figures(BaseModel):
    result: Outcome
    dice: TableDice = None
    reason: Reason = ""
    basis: Basis = ""


class ShortFigures(Figures):
    lost: dict[Party, Annotated[int, Field(ge=0, le=100_000)]] = Field(
        {}, description="Each party's losses in all, to be shared among its units."
    )
    generals_lost: list[Party] = Field([], max_length=2)


class OwnLosses(BaseModel):
    report: ReportNumber
    party: Party
    losses: dict[str, Annotated[int, Field(ge=0)]] = Field(description="By unit key.")


class Confirmation(BaseModel):
    report: ReportNumber | None = Field(None, description="The number of the report that was read.")


class Withdrawal(BaseModel):
    report: ReportNumber


class Decision(BaseModel):
    """Either the number of the report that stands, or other figures."""

    reason: Reason
    report: ReportNumber | None = None
    result: Outcome | None = None
    dice: TableDice = None
    basis: Basis = ""


class ComputerRequest(BaseModel):
    wanted: bool = Field(True, description="False takes back a request, or declines one.")


class OpponentChoice(BaseModel):
    party: Party | None = Field(description="For the computer to command, or null for neither.")


class Order(BaseModel):
    says: str
    action: Annotated[dict[str, Any], field_of_any_kind("action")]
    dice: list[offers.Throw]
    may_overrule: bool


class OpponentReply(OpponentChoice):
    sequence: int
    waiting: str = Field(description="What the player is to do before any orders are carried out.")
    orders: list[Order]


class Date(BaseModel):
    when: AwareDatetime | None


class NewNote(BaseModel):
    text: str = Field(min_length=1, max_length=LONGEST_NOTE)


class NewGuest(BaseModel):
    name: Name
    party: Party


class Guest(NewGuest):
    id: int
    key: str = Field(description="Sent as the `Game-Key` header, in place of a token.")
    link: str


class StoryReply(BaseModel):
    paragraphs: list[str]
    balance: list[float] = Field(
        description="At the start and after each turn or bound: 1 is the attacker's game won, "
        "and -1 the defender's. Empty if nothing was logged."
    )
    turned_in: int | None = Field(description="The turn or bound of the turning point.")


class NoteReply(BaseModel):
    id: int
    step: int
    author: str
    text: str
    photograph: str | None


class Throw(BaseModel):
    purpose: str
    label: str
    count: int
    faces: list[int]
    values: list[int]
    hits: int | None = None
    hits_on: int | None = None


class EntryReply(BaseModel):
    number: int
    kind: Entry.Kind
    computer: Entry.Computer | None = Field(description="Where the computer commands one side.")
    undone: bool
    author: str
    at: datetime
    action: dict[str, Any] | None
    events: list[dict[str, Any]]
    sentences: list[str]
    throws: list[Throw]
    typed_dice: bool
    override: str


class ReportReply(BaseModel):
    number: int
    source: Source
    party: Party | None
    author: str
    at: datetime
    reason: str
    result: Outcome


class GameSummary(BaseModel):
    id: UUID
    kind: str
    title: str
    attacker: str
    defender: str
    status: Game.Status
    sequence: int
    sealed: bool
    agreed_date: datetime | None
    url: str


class GameReply(GameSummary):
    parties: list[Party] = Field(description="Those for which the caller speaks.")
    basis: str = Field(description="Names the armies and the log that a result is counted from.")
    seed_hash: str
    seed: str | None = Field(description="Shown once a stand-alone game is closed.")
    computer_asked_by: Party | None
    computer_party: Party | None = Field(description="The one that the computer commands.")
    setup: dict[str, Any]
    state: dict[str, Any]
    reports: list[ReportReply]
    source: Source | None
    result: Outcome | None


class StepReply(GameReply):
    entry: EntryReply


class ForecastReply(BaseModel):
    status: Job.Status
    done: int
    total: int
    error: str
    forecast: Forecast | None
