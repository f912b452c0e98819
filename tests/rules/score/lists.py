"""Lists as each game's players write them."""

from dataclasses import replace

from games.lists.reader import read_list
from rules.score.sheet import Army, ScoreSetup
from rules.score.shipped import PROFILES

LISTS = {
    "dba": "1 x Cv (Gen)\n6 x 3Wb\n3 x LCh\n2 x Ps",
    "adlg": "Corps 1\nCompetent 3\n4 Pikemen elite 13 52\n2 Light infantry sling 4 8\n"
    "Corps 2\nOrdinary general 0\n2 Heavy cavalry impact 10 20",
    "tts": "Attached general 4\n4 Legionaries 8 32\n2 Deep warriors 10 20\n2 Light infantry 4 8",
    "dbm": "C-in-C Reg Cv(O)\n8 Reg Bd(O)\n4 Reg Ps(O)\n"
    "Command 2\nSub-general Reg Cv(O)\n5 Reg Cv(O)",
    "free": "1 Warlord 0\n3 Hearthguard 1 3\n4 Levy 1 4",
}


def army(name, text, profile):
    units = read_list(text, profile=profile).whole()
    return Army(name, tuple(replace(it, key=f"{name}{n}") for n, it in enumerate(units)))


def setup_for(key):
    profile = PROFILES[key]
    red, blue = (army(name, LISTS[key], profile) for name in ("red", "blue"))
    return ScoreSetup(settings=profile, attacker=red, defender=blue)
