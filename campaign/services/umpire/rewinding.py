"""Going back to just before a phase closed. What followed is superseded, never deleted."""

from dataclasses import replace
from uuid import UUID

from django.utils import timezone

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign, Engagement, Record, Ruling, Submission
from campaign.services import engagements
from campaign.services.attendance import clear_readiness
from campaign.services.clock import scheduled_deadline, what_is_due
from campaign.services.commands import find_commands
from campaign.services.rulings import log_ruling
from campaign.services.seeds import replace_seed
from campaign.services.umpire.locking import making_a_ruling
from campaign.services.umpire.undoing import tell_of_undoing, work_done
from games import services as games
from games.models import Game
from rules.campaign import game
from rules.campaign.state import Engagement as Fight
from rules.campaign.state import Phase, State
from rules.reasons import Refusal

_CLOSED_BY = {Phase.ORDERS: Record.Step.ORDERS, Phase.ENGAGEMENTS: Record.Step.AFTERMATH}


def points(campaign: Campaign) -> list[tuple[int, Phase]]:
    """Where it can go back to, latest first: any turn's orders, or its results if it had games."""
    closed = set(campaign.records.standing().values_list("turn", "step"))
    fought = campaign.engagements.filter(stage=Engagement.Stage.FOUGHT)
    had_games = set(fought.values_list("fought_on", flat=True))
    return [
        (turn, phase)
        for turn in range(campaign.turn, 0, -1)
        for phase in (Phase.ENGAGEMENTS, Phase.ORDERS)
        if (turn, _CLOSED_BY[phase]) in closed and (phase is Phase.ORDERS or turn in had_games)
    ]


def name_of(turn: int, phase: Phase) -> str:
    return f"the {'orders' if phase is Phase.ORDERS else 'results'} of turn {turn}"


def rewind(
    campaign: Campaign,
    by: User,
    turn: int,
    reason: str,
    *,
    phase: Phase = Phase.ORDERS,
    position: UUID | None = None,
) -> None:
    """That turn keeps its orders and its dice, and a game whose start is unchanged counts."""
    with making_a_ruling(campaign, by, reason, position):
        if (turn, phase) not in points(campaign):
            raise Refusal(f"The campaign cannot go back to {name_of(turn, phase)}.", field="point")
        live = store.load(campaign)
        undone = [each for each in work_done(campaign) if each.is_undone_by((turn, phase))]
        target = _supersede(campaign, turn, phase)
        text = f"The campaign has gone back to {name_of(turn, phase)}."
        if campaign.finished and _has_choices_left(target):
            replace_seed(campaign)
            text += " Its seed was out, so it has a new one, and dice still to come will differ."
        reopened = _reopen_engagements(campaign, target)
        store.save(campaign, replace(live, engagements=reopened), target)
        _reopen_orders(campaign, target)
        _restart(campaign, target)
        find_commands(campaign)
        if live.phase is Phase.FINISHED:
            _keep_secrets_again(campaign)
        engagements.lay_tables(campaign, target)
        if not campaign.paused:
            text += f" {what_is_due(campaign)}"
        log_ruling(campaign, by, Ruling.Kind.REWIND, text, reason)
        tell_of_undoing(campaign, undone)


def _supersede(campaign: Campaign, turn: int, phase: Phase) -> State:
    """Corrections made before the phase closed still stand."""
    closing = campaign.records.standing().get(turn=turn, step=_CLOSED_BY[phase])
    campaign.records.filter(pk__gte=closing.pk).update(superseded=True)
    events = (event for record in campaign.records.standing() for event in record.events)
    return game.fold(store.opening(campaign), events)


def _has_choices_left(target: State) -> bool:
    """C17: whoever knows the seed could choose orders to suit the dice."""
    return target.phase is Phase.ORDERS or target.turn < target.settings.last_turn


def _reopen_engagements(campaign: Campaign, target: State) -> dict[str, Fight]:
    """Those that were open then are open again, with their games. Later ones are void."""
    undone = campaign.engagements.open() | campaign.engagements.filter(fought_on__gte=target.turn)
    rows = list(undone.select_related("game"))
    undone.update(
        stage=Engagement.Stage.VOID,
        fought_on=None,
        computer_at=None,
        answer_by=None,
        decide_by=None,
    )
    reopened = {}
    for row in rows:
        if row.key in target.engagements:
            campaign.engagements.filter(pk=row.pk).update(stage=Engagement.Stage.OPEN)
            games.unseal(row.table)
            reopened[row.key] = target.engagements[row.key]
    return reopened


def _reopen_orders(campaign: Campaign, target: State) -> None:
    """Absences are forgiven, but the computer stands in again wherever it did that turn."""
    given = Submission.objects.filter(side__campaign=campaign, superseded=False)
    given.filter(turn__gt=target.turn).update(superseded=True)
    clear_readiness(campaign)
    campaign.sides.update(missed_turns=0)
    campaign.members.update(missed_turns=0, ordered_on=0)
    authors = given.filter(turn=target.turn, source=Submission.Source.PLAYER).values("user")
    campaign.members.filter(user__in=authors).update(ordered_on=target.turn)
    if target.phase is Phase.ORDERS:
        stood_in = given.filter(turn=target.turn, source=Submission.Source.COMPUTER)
        absent = campaign.sides.filter(pk__in=stood_in.values("side"), away_until__lt=target.turn)
        absent.update(away_until=target.turn)
        stood_in.update(superseded=True)


def _restart(campaign: Campaign, target: State) -> None:
    campaign.epoch += 1
    campaign.failures, campaign.leased_until, campaign.wants_attention = 0, None, False
    campaign.deadline = scheduled_deadline(campaign, timezone.now())
    last = campaign.records.standing().exclude(step=Record.Step.RULING).last()
    campaign.resolved_at = last.at if last else None
    campaign.tenures.filter(last_turn=None, first_turn__gt=target.turn).update(
        first_turn=target.turn
    )
    if campaign.pause != Campaign.Pause.ORGANISER:
        # With every result in, the phase would close again before the umpire could change one.
        campaign.pause = Campaign.Pause.REWOUND if target.phase is Phase.ENGAGEMENTS else ""


def _keep_secrets_again(campaign: Campaign) -> None:
    engagements.reseat(campaign)
    for table in Game.objects.filter(engagement__campaign=campaign):
        games.publish(table, Game.Audience.SEATED)
