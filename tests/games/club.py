"""Games to test with: a small siege and a small battle, and the people at the table."""

import io
import uuid

from PIL import Image

from games import services
from games.access import Person
from rules.field.forming import form_battle
from rules.results import Ending, Fate, Party, Result
from rules.siege.setup import SiegeResult
from tests.rules.siege.armies import CINC, small_siege, unit

NAMES = {Party.ATTACKER: "Rome", Party.DEFENDER: "Gaul"}
SEED = "the secret seed of this game"


def small_battle():
    romans = (unit("consul", 1, "Cv", role=CINC), unit("blades", 6, "Bd"), unit("horse", 3, "Cv"))
    gauls = (unit("chief", 1, "Wb", role=CINC), unit("gauls", 12, "Wb"))
    return form_battle(romans, gauls, attacker_name="Rome", defender_name="Gaul")


def new_game(kind="siege", setup=None, **options):
    setup = setup or (small_siege() if kind == "siege" else small_battle())
    usual = {"title": "Avaricum", "names": NAMES, "seed": SEED}
    return services.create_game(kind, setup, **usual | options)


def campaign_game(rome, gaul, umpire=None, kind="siege", **options):
    game = new_game(kind, parent_url="/", parent_label="Gaul, turn 2", **options)
    players = {Party.ATTACKER: [rome], Party.DEFENDER: [gaul] if gaul else []}
    services.set_access(game, players, [umpire] if umpire else [])
    return game


def tap(game, user, action, **options):
    usual = {"key": str(uuid.uuid4()), "sequence": game.sequence}
    return services.act(game, Person(user), action, **usual | options)


def undo(game, user):
    return services.undo(game, Person(user), key=str(uuid.uuid4()), sequence=game.sequence)


def play(game, user, steps):
    """Taps what the computer would choose."""
    for _ in range(steps):
        tap(game, user, game.game_kind.rules.choose(game.state))


def undecided(blades_lost):
    fates = (Fate(unit="blades", destroyed=blades_lost),)
    return SiegeResult(winner=None, ending=Ending.UNDECIDED, fates=fates)


def victory(winner=Party.ATTACKER):
    return Result(winner=winner, ending=Ending.BEATEN, fates=(Fate(unit="gauls", routed=4),))


def snapshot():
    picture = io.BytesIO()
    Image.new("RGB", (60, 40), "olive").save(picture, "JPEG")
    return picture.getvalue()
