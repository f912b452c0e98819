"""Keeps a release's files, other rules too: python -m tests.released.keep_all VERSION"""

import sys
from dataclasses import replace
from pathlib import Path

from django.core.management import call_command

from tests.released.keep import keep
from tests.services.sites import Site, joined


def keep_all(folder):
    from campaign.scenarios.files import shipped
    from games import profiles, services
    from rules.results import Party
    from rules.score.shipped import DBA
    from tests.benchmarks import wars
    from tests.games.club import new_game, play
    from tests.rules.score.lists import setup_for

    call_command("migrate", verbosity=0)
    players = wars.people(6)
    own_rules = profiles.add_profile(players[0], replace(DBA, name="Big battle"))
    sheet = new_game("score", setup_for("dba"))
    services.set_access(sheet, dict.fromkeys(Party, players[:1]), [])
    play(sheet, players[0], 2)
    classic = wars.found(shipped("punic-218"), players)
    for _ in range(4):
        wars.play_a_turn(classic, players)

    keep(folder)
    call_command("export_campaign", classic.slug, folder / "classic.json")
    (folder / "profile.json").write_bytes(profiles.write_profile(own_rules))


if __name__ == "__main__":
    # With the key given, the backup holds none.
    with joined(Site(SECRET_KEY="kept nowhere")):
        keep_all(Path(__file__).parent / sys.argv[1])
