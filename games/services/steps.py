"""One step of a logged game as it is sent, by a phone at the table or by a script."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from games import codec
from games.kinds import all_kinds

UNDO = {"kind": "undo"}
OVERRULE = "overrule"
_OVERRULING = {
    "title": "Overrule",
    "description": "Strikes out one of the computer’s orders, which is given as its action.",
    "type": "object",
    "properties": {"kind": {"const": OVERRULE}, "order": {"type": "object"}},
    "required": ["kind", "order"],
}


def field_of_any_kind(part: str, *others: dict[str, Any]) -> Any:
    """Describes a field as that part of any kind of game. Its own game's kind reads it later."""

    def describe(schema: dict[str, Any]) -> None:
        shapes = [codec.json_schema(getattr(kind, part)) for kind in all_kinds().values()]
        schema["anyOf"] = [*shapes, *others]

    return Field(json_schema_extra=describe)


TableDice = Annotated[
    list[int] | None,
    Field(
        max_length=500,
        description="The table’s dice in the order asked for, a pool as just its hits. "
        "Left out, the server throws them.",
    ),
]


class Step(BaseModel):
    action: Annotated[
        dict[str, Any], field_of_any_kind("action", {"title": "Undo", "const": UNDO}, _OVERRULING)
    ]
    key: str = Field(min_length=1, max_length=100, description="The same key acts only once.")
    sequence: int = Field(ge=0, description="The game’s `sequence` as the sender last saw it.")
    dice: TableDice = None
    override: str = Field("", max_length=300, description="A reason to set a refusal aside.")
