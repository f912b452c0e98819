"""Keeps what this version stores, for later ones to open: python -m tests.released.keep VERSION"""

import sys
from pathlib import Path

from django.core.management import call_command

from tests.services.sites import Site, joined


def keep(folder):
    from campaign.scenarios.files import shipped, write_scenario
    from campaign.services import scenarios
    from games import services as games
    from games.lists.services import copy_list
    from games.lists.shipped import shipped_lists
    from tests.campaign.archive.veterans import finish, in_mid_campaign
    from tests.campaign.clubs import Club
    from tests.games.club import new_game, play

    call_command("migrate", verbosity=0)
    roman = in_mid_campaign().roman
    over = Club.found(slug="finished-war")
    over.give_battle()
    finish(over)
    games.play_out(new_game("siege", creator=roman))
    play(new_game("field", creator=roman), roman, 12)
    copy_list(roman, "Gauls", shipped_lists()["gauls"].units)
    scenarios.create(roman, shipped("gaul-52"))

    folder.mkdir()
    call_command("backup", folder / "backup.zip")
    call_command("export_campaign", "small-war", folder / "export.json")
    (folder / "scenario.json").write_bytes(write_scenario(shipped("gaul-52")))


if __name__ == "__main__":
    # With the key given, the backup holds none.
    with joined(Site(SECRET_KEY="kept nowhere")):
        keep(Path(__file__).parent / sys.argv[1])
