"""Sieges to test with, and a table to play them at."""

import random
from decimal import Decimal

from rules.dice import TypedDice
from rules.game import enforce, waive
from rules.muster import muster
from rules.prices import PUBLISHED_PRICES
from rules.siege.actions import EndGo, ThrowPips
from rules.siege.fortress import PRESETS, Ditch, Fortress, Section, SectionKind
from rules.siege.game import SIEGE
from rules.siege.pips import commands
from rules.siege.roster import ENGINES, engines
from rules.siege.settings import Reading, SiegeSettings
from rules.siege.setup import Purpose, SiegeSetup
from rules.troops import Grade, Role, Trait, TroopType

LEGIONARY = (Trait.LEGIONARY,)
CINC, SUB = Role.COMMANDER_IN_CHIEF, Role.SUB_GENERAL


def unit(key, count, troop_type, grade="O", **more):
    return muster(key, count, TroopType(troop_type), Grade(grade), name=key.title(), **more)


def ring(plan, keep=True, ditch=None):
    kinds = dict(zip("wgTG", SectionKind, strict=True))
    sections = tuple(Section(kind=kinds[each], ditch=ditch) for each in plan)
    return Fortress(sections=sections, keep=keep)


def small_siege(**changes):
    """Eight sections: a gatehouse at 1, a tower at 5 and a gateway at 7."""
    settings = {key: changes.pop(key) for key in vars(SiegeSettings()) if key in changes}
    usual = {
        "fortress": ring("GwwwTwgw"),
        "attackers": (
            unit("consul", 1, "Cv", role=CINC),
            unit("blades", 11, "Bd"),
            engines("stone-thrower", 2, "onagers"),
            engines("ram", 1, "ram"),
            engines("siege-tower", 1, "tower"),
        ),
        "defenders": (unit("chief", 1, "Wb", role=CINC), unit("gauls", 12, "Wb")),
        "settings": SiegeSettings(**settings),
    }
    return SiegeSetup(**usual | changes)


def full_siege(preset="walled-town", **settings):
    """Romans against Gauls, with nearly 500 AP a side."""
    fortress = PRESETS[preset]
    warband = int((500 - fortress.cost - 110) // 6)
    return SiegeSetup(
        fortress=fortress,
        attackers=(
            unit("caesar", 1, "Cv", role=CINC),
            unit("labienus", 1, "Cv", role=SUB, command=2),
            unit("tenth", 20, "Bd", traits=(*LEGIONARY, Trait.TESTUDO)),
            unit("seventh", 18, "Bd", traits=LEGIONARY, command=2),
            unit("auxilia", 8, "Ax", command=2),
            unit("archers", 4, "Bw"),
            unit("horse", 4, "Cv"),
            engines("stone-thrower", 2, "onagers"),
            engines("bolt-shooter", 2, "scorpions"),
            engines("ram", 1, "ram"),
            engines("siege-tower", 1, "tower", command=2),
        ),
        defenders=(
            unit("chief", 1, "Wb", "S", role=CINC),
            unit("noble", 1, "Wb", "S", role=SUB, command=2),
            unit("soldurii", 6, "Wb", "S"),
            unit("bituriges", warband, "Wb"),
            unit("levy", warband, "Wb", command=2),
            unit("bowmen", 8, "Bw", command=2),
        ),
        settings=SiegeSettings(**settings),
    )


def any_siege(chance: random.Random):
    """A legal set-up of any shape, the absurd included."""
    classes = [(key[4:-3], key[-2]) for key in PUBLISHED_PRICES.troops]

    def army(side):
        generals = range(1, chance.randint(1, 4))
        units = [
            unit(f"{side}-general-{n}", 1, chance.choice(["Cv", "Bd"]), role=SUB, command=n)
            for n in generals
        ]
        for n in range(chance.randint(1, 5)):
            troops = chance.choice(classes if chance.random() < 0.5 else [("Bd", "O"), ("Bw", "O")])
            traits = chance.sample([Trait.LEGIONARY, Trait.TESTUDO, Trait.PAVISE], k=n % 2)
            command = chance.choice(generals or [1])
            count = chance.randint(1, 9)
            units.append(unit(f"{side}-{n}", count, *troops, traits=traits, command=command))
        train = chance.sample(list(ENGINES), chance.randint(0, 4 if side == "a" else 1))
        return (*units, *(engines(kind, chance.randint(1, 2), f"{side}-{kind}") for kind in train))

    sections = tuple(
        Section(
            kind=chance.choice([*SectionKind, SectionKind.WALL]),
            ditch=chance.choice([None, None, *Ditch]),
            upslope=chance.random() < 0.2,
        )
        for _ in range(chance.randint(3, 9))
    )
    defenders = army("d")
    return SiegeSetup(
        fortress=Fortress(sections=sections, keep=chance.random() < 0.6),
        attackers=army("a"),
        defenders=defenders,
        settings=SiegeSettings(
            army_points=2000,
            bombardment=chance.choice(list(Reading)),
            flight_through_gaps=chance.random() < 0.7,
            lines_cost_points=chance.random() < 0.7,
        ),
        bound_limit=chance.choice([None, None, 12]),
        field_army=tuple(each.key for each in defenders[1:] if chance.random() < 0.1),
        attacker_reserve=Decimal(chance.choice([0, 5, 20, 100])),
        defender_reserve=Decimal(chance.choice([0, 2, 10])),
        purpose=chance.choice([Purpose.SIEGE, *Purpose]),
    )


class Table:
    """A game played with typed dice."""

    def __init__(self, setup=None, **changes):
        self.state = SIEGE.start(setup or small_siege(**changes))
        self.log = []

    def do(self, action, *dice, override=False):
        typed = TypedDice(dice)
        events = SIEGE.decide(self.state, action, typed, waive if override else enforce)
        assert not typed.unused
        for event in events:
            self.log.append(SIEGE.describe(self.state, event))
            self.state = SIEGE.apply(self.state, event)
        return events[0]

    def throw(self, die=6):
        self.do(ThrowPips(), *[die] * len(commands(self.state, self.state.active)))
        return self

    def next_go(self, die=6):
        self.do(EndGo())
        return self.throw(die)

    def next_bound(self, die=6):
        return self.next_go().next_go(die)

    def place(self, key):
        element = self.state.elements[key]
        return element.zone, element.site
