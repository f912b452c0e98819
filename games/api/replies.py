"""Games as the API shows them. Only what is named here goes out, so the seed cannot."""

import json
from typing import Any

from django.urls import reverse

from games import codec
from games.access import Access
from games.api import shapes
from games.history.opponent import commander_of
from games.models import Entry, Game, Job, Note, Result
from games.services.settling import standing_reports
from rules.intentions import Intentions
from rules.story.writing import Story


def summary(game: Game) -> shapes.GameSummary:
    return shapes.GameSummary(
        id=game.pk,
        kind=game.kind,
        title=game.title,
        attacker=game.attacker_name,
        defender=game.defender_name,
        status=Game.Status(game.status),
        sequence=game.sequence,
        sealed=game.sealed,
        agreed_date=game.agreed_date,
        url=game.get_absolute_url(),
    )


def game_in_full(access: Access) -> shapes.GameReply:
    game = access.game
    result = Result.of(game)
    reports = [
        _fields(each, "number source author at")
        | {"reason": each.reason if access.may_read_reason(each) else ""}
        | {"party": each.party or None, "result": json.loads(each.outcome_json)}
        for each in standing_reports(game)
    ]
    data = {
        **dict(summary(game)),
        "parties": access.parties,
        "basis": game.basis,
        "seed_hash": game.seed_hash,
        "seed": game.revealed_seed,
        "computer_asked_by": game.computer_asked_by or None,
        "computer_party": game.computer,
        "setup": json.loads(game.setup_json),
        "state": json.loads(game.state_json),
        "reports": reports,
        "source": result and result.source,
        "result": result and json.loads(result.outcome_json),
    }
    return shapes.GameReply.model_validate(data)


def entry(made: Entry) -> shapes.EntryReply:
    return shapes.EntryReply(
        **_fields(made, "number kind undone author at sentences throws typed_dice override"),
        computer=Entry.Computer(made.computer) if made.computer else None,
        action=json.loads(made.action_json or "null"),
        events=json.loads(made.events_json),
    )


def story(told: Story) -> shapes.StoryReply:
    return shapes.StoryReply(
        paragraphs=told.paragraphs, balance=list(told.course.balance), turned_in=told.turned_in
    )


def opponent(game: Game) -> shapes.OpponentReply:
    computer = commander_of(game, game.state)
    intends = computer.intentions() if computer else Intentions()
    orders = [
        shapes.Order(
            says=each.says,
            action=codec.dump(game.game_kind.action, each.offer.action),
            dice=list(each.offer.dice),
            may_overrule=not each.formality,
        )
        for each in intends.orders
    ]
    return shapes.OpponentReply(
        party=game.computer, sequence=game.sequence, waiting=intends.waiting, orders=orders
    )


def note(made: Note) -> shapes.NoteReply:
    photograph = reverse("games:photograph", args=[made.game_id, made.pk])
    return shapes.NoteReply(
        **_fields(made, "id step author text"), photograph=photograph if made.photograph else None
    )


def forecast(job: Job) -> shapes.ForecastReply:
    return shapes.ForecastReply(**_fields(job, "status done total error"), forecast=job.result)


def _fields(row: object, names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names.split()}
