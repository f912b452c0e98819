"""A roll as it is drawn: each modifier, the exact odds, and what the table may correct."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from games.siege import wording
from games.siege.board.buttons import Button, button
from games.siege.board.controls import Choice, Picked, choose_number
from rules.reasons import Modifier
from rules.results import Party
from rules.siege.actions import Assault, Fight, Shoot
from rules.siege.factors import MOST_FROM_DBM, MOST_OVERLAPS, Conditions
from rules.siege.play import consider
from rules.siege.shooting import can_shoot
from rules.siege.state import Siege
from rules.siege.volunteers import by_unit
from rules.troops import Grade

_CONDITIONS = {
    "striker_testudo": "{striker} in testudo",
    "striker_near_tower": "{striker} by a friendly-held tower",
    "target_testudo": "{target} in testudo",
    "target_near_tower": "{target} by a friendly-held tower",
    "upslope": "{target} upslope",
    "stoned": "{target} shot at by a stone thrower",
}
_OVERLAPS, _OTHERS = range(MOST_OVERLAPS + 1), range(-MOST_FROM_DBM, MOST_FROM_DBM + 1)
_GRADING = {
    Grade.SUPERIOR: "(S) adds 1 if its total is lower",
    Grade.INFERIOR: "(I) takes 1 off unless its total is higher",
}


@dataclass(frozen=True)
class Side:
    name: str
    party: Party
    modifiers: Sequence[Modifier]
    grading: str = ""


@dataclass(frozen=True, kw_only=True)
class Roll:
    """`ticks` and `counts` let the table correct what was read off the plan."""

    choices: Sequence[Choice]
    button: Button
    sides: Sequence[Side] = ()
    odds: Sequence[wording.OddsRow] = ()
    ticks: Sequence[tuple[str, str, bool]] = ()
    counts: Sequence[Choice] = ()
    warning: str = ""
    stakes: str = ""


def opposed(
    state: Siege, picked: Picked, choices: Sequence[Choice], action: Assault | Shoot | Fight
) -> Roll | None:
    option = consider(state, replace(action, conditions=_corrections(picked)))
    if option is None:
        return None
    option = replace(option, action=by_unit(state, option.action))
    if (matchup := option.matchup) is None:
        return Roll(choices=choices, button=button(state, [option], "Take it unopposed"))
    striker, target = matchup.striker, matchup.target
    conditions, contest = matchup.conditions, matchup.contest
    names = {"striker": state.unit(striker).name, "target": state.unit(target).name}
    grading = [_GRADING.get(grade, "") for grade in contest.grades]
    # "Attacker" would be taken for whoever is striking.
    sides = (
        ("Attacker", "Defender") if striker.party is Party.ATTACKER else ("Defender", "Besieger")
    )
    rows = wording.outcome_rows(contest.chances, *sides, striker.party)
    overlaps = choose_number({}, "overlaps", "Defender’s overlaps", _OVERLAPS, conditions.overlaps)
    others = [
        choose_number({}, f"{role}_other", f"Other DBM factors, {names[role]}", _OTHERS, value)
        for role, value in zip(
            names, (conditions.striker_other, conditions.target_other), strict=True
        )
    ]
    may_reply = isinstance(action, Shoot) and can_shoot(state.unit(target))
    ticks = ({"shot_back": "{target} shooting back"} if may_reply else {}) | _CONDITIONS
    return Roll(
        choices=choices,
        button=button(state, [option], "Roll"),
        sides=[
            Side(names["striker"], striker.party, contest.striker, grading[0]),
            Side(names["target"], target.party, contest.target, grading[1]),
        ],
        odds=rows[:3] if contest.one_sided else rows,
        ticks=[
            (name, label.format(**names), getattr(conditions, name))
            for name, label in ticks.items()
        ],
        counts=[overlaps, *others] if isinstance(action, Assault) else others,
    )


def _corrections(picked: Picked) -> Conditions | None:
    if "adjusted" not in picked:
        return None
    ranges = {"overlaps": _OVERLAPS, "striker_other": _OTHERS, "target_other": _OTHERS}
    counts = {name: int(choose_number(picked, name, "", ranges[name], 0).value) for name in ranges}
    told: dict[str, Any] = counts | {name: name in picked for name in (*_CONDITIONS, "shot_back")}
    return Conditions(**told)
