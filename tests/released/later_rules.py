"""Plays a release's games on under rules that open, and throw dice, differently.

As a script, it first restores that release's backup: python -m tests.released.later_rules BACKUP
"""

import json
import os
import sys
from dataclasses import replace

import django
from django.core.management import call_command

from rules.dice import D6, Dice


class UpsideDown(Dice):
    def __init__(self, dice):
        self.dice = dice

    def roll(self, purpose, count=1, faces=D6, label=""):
        return self.dice.roll(purpose, count, faces[::-1], label)


def _with_a_purse(siege):
    return replace(siege, reserves={party: ap + 7 for party, ap in siege.reserves.items()})


def _tired(battle):
    return replace(battle, units={key: replace(unit, dps=1) for key, unit in battle.units.items()})


CHANGES_TO_THE_OPENING = {"siege": _with_a_purse, "field": _tired}


def later(kind):
    rules, change = kind.rules, CHANGES_TO_THE_OPENING[kind.key]

    def decide(state, action, dice, waiver):
        return rules.decide(state, action, UpsideDown(dice), waiver)

    changed = replace(rules, start=lambda setup: change(rules.start(setup)), decide=decide)
    return replace(kind, rules=changed)


def play_on(game, user):
    """Checks and retells the log; if the game is unfinished, steps back and then finishes it."""
    from games import services
    from games.history.narrative import chapters
    from games.history.positions import position_at
    from tests.games.club import play, undo

    assert position_at(game, 0) != game.game_kind.rules.start(game.setup)
    assert services.verify(game)
    assert bool(chapters(game)) == bool(game.step)
    if game.is_open:
        undo(game, user)
        play(game, user, 3)
        assert services.play_out(game) is not None
        assert services.verify(game)


def main(backup):
    from campaign.accounts.models import User
    from campaign.models import Campaign
    from campaign.services.history import discrepancies
    from games.kinds import kind_of, register
    from games.models import Game

    for key in CHANGES_TO_THE_OPENING:
        register(later(kind_of(key)))
    call_command("restore", backup)
    call_command("migrate", verbosity=0)
    half_logged = sorted(Game.objects.filter(status="in_play").values_list("kind", flat=True))
    for game in Game.objects.all():
        play_on(game, User.objects.get(username="roman"))
    found = {
        "half_logged": half_logged,
        "afterwards": sorted(set(Game.objects.values_list("status", flat=True))),
        "discrepancies": [line for each in Campaign.objects.all() for line in discrepancies(each)],
    }
    print(json.dumps(found))


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    django.setup()
    main(sys.argv[1])
