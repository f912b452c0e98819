"""Marks the stored games that are void, and credits each to those who held its sides that turn."""

from django.db import migrations
from django.db.models import Q


def bring_games_up_to_date(apps, schema_editor):
    Credit, Game = apps.get_model("games", "Credit"), apps.get_model("games", "Game")
    Game.objects.filter(engagement__stage="void").update(void=True)
    engagements = apps.get_model("campaign", "Engagement").objects.exclude(game=None)
    for row in engagements.iterator():
        row.seen_reports = row.game.reports.count()
        row.seen_request = row.game.computer_asked_by
        row.save(update_fields=["seen_reports", "seen_request"])
        if row.game.status not in ("unplayed", "in_play"):
            credits = [Credit(game=row.game, user_id=u, party=p) for u, p in players(row)]
            Credit.objects.bulk_create(credits, ignore_conflicts=True)


def players(row):
    turn = row.fought_on or row.turn
    then = row.campaign.tenures.filter(Q(last_turn=None) | Q(last_turn__gte=turn), first_turn__lte=turn)
    for party in ("attacker", "defender"):
        for tenure in then.filter(side__key__in=getattr(row, party)["sides"]):
            yield tenure.user_id, party
    yield from row.deputies.values_list("member__user", "party")
    guests = row.game.seats.exclude(key="").exclude(user=None)
    yield from guests.values_list("user", "party")


class Migration(migrations.Migration):
    dependencies = [("campaign", "0003_game_news"), ("games", "0004_credits")]

    operations = [migrations.RunPython(bring_games_up_to_date, migrations.RunPython.noop)]
