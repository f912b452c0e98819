"""The words that players use, as data. The grammar that joins them is in the other modules.

A phrase matches in any case and in the plural. A space in it also stands for a hyphen, a full stop
or nothing, so "c in c" covers "C-in-C" and "CinC".
"""

from dataclasses import dataclass
from enum import IntEnum

from rules.troops import Drill, FieldType, Grade, Role, Trait, TroopType


class Sureness(IntEnum):
    """Of two words for one unit's troops, the surer gives the class and the other is a name."""

    WEAPON = 1
    NICKNAME = 2
    TYPE = 3  # of either game
    CODE = 4


@dataclass(frozen=True)
class Troops:
    """`grade` is the usual one, as for a ram."""

    type: TroopType | None = None
    grade: Grade | None = None
    trait: Trait | None = None
    field_type: FieldType | None = None


def _dbm(code: str, grade: str = "", trait: Trait | None = None) -> Troops:
    return Troops(TroopType(code), Grade(grade) if grade else None, trait)


def _legio(code: str) -> Troops:
    return Troops(field_type=FieldType(code))


def _sorts(adjectives: str, nouns: str) -> str:
    return ", ".join(f"{first} {last}" for first in adjectives.split() for last in nouns.split())


_FOOT, _HORSE = "infantry inf foot", "cavalry cav horse"

CODES = {Troops(each): each.value for each in TroopType} | {
    _dbm("Bw"): "Bw, Lb, Cb",
    _dbm("Bge"): "Bge, Bg",
    _dbm("Exp"): "Exp, SCh",
    _dbm("Cv", trait=Trait.CHARIOTS): "Ch, LCh",
    _dbm("Kn", trait=Trait.CHARIOTS): "HCh",
}
NOT_CODES = frozenset({"Elf", "Eli", "Expo", "Psi", "Chi", "Cho", "Ich", "elf", "expo"})

TYPES = {
    _legio("LI"): f"LI, {_sorts('light lt', _FOOT)}",
    _legio("MI"): f"MI, {_sorts('medium med', _FOOT)}",
    _legio("HI"): f"HI, {_sorts('heavy hvy', _FOOT)}",
    _legio("LC"): f"LC, {_sorts('light lt', 'cavalry cav')}",
    _legio("MC"): f"MC, {_sorts('medium med', _HORSE)}",
    _legio("HC"): f"HC, {_sorts('heavy hvy', _HORSE)}",
    _legio("Bowmen"): "bowmen, bowman",
    _legio("Cataphracts"): "cataphract, catafract, cataphracti, kataphraktoi",
    Troops(trait=Trait.CHARIOTS, field_type=FieldType.CHARIOTS): (
        "chariot, chariotry, light chariot, char, cht"
    ),
    _dbm("Bd"): "blade",
    _dbm("Wb"): "war band",
    _dbm("Ax"): "auxilia, auxillia, aux",
    _dbm("Hd"): "horde",
    _dbm("Ps"): "psiloi",
    _dbm("Kn"): "knight",
    _dbm("Kn", trait=Trait.CHARIOTS): "heavy chariot",
    _dbm("Cv"): "cavalry, cavalrymen, cav",
    _dbm("LH"): _sorts("light lt", "horse horsemen"),
    _dbm("Cm"): "camel, camelry",
    _dbm("El"): "elephant",
    _dbm("Exp"): "expendable, scythed chariot, scythed ch",
    _dbm("Art"): "artillery",
    _dbm("WWg"): "war wagon, war waggon",
    _dbm("WWg", "S"): "siege tower, mobile tower",
    _dbm("WWg", "S", Trait.RAM): "ram, battering ram",
    _dbm("Bge"): "baggage",
    _dbm("TF"): _sorts("temporary temp", "fortification wall"),
}
NICKNAMES = {
    _dbm("Bd", trait=Trait.LEGIONARY): "legionary, legionaries, legionarii, legionnaire",
    _dbm("Bd"): "legion, cohort, hastati, principes, praetorians, swordsmen",
    _dbm("Sp"): "spearmen, hoplite, triarii",
    _dbm("Pk"): "pikemen, phalanx, phalangite",
    _dbm("Wb"): "warrior, tribesmen",
    _dbm("Ax"): "auxiliary, auxiliaries, auxillary, auxilliaries, peltast, thureophoroi, scutarii",
    _dbm("Hd"): "levy, levies, peasants, rabble, mob",
    _dbm("Bw"): "archer, crossbowmen, longbowmen",
    _dbm("Ps"): "slinger, skirmisher, velites, javelinmen",
    _dbm("Cv"): "horse, horsemen, equites",
    _dbm("LH", "F"): _sorts("horse mounted", "archer bowmen"),
    _dbm("Art", "O"): "bolt shooter, bolt thrower, scorpion, ballista, ballistae",
    _dbm("Art", "S"): "stone thrower, onager, catapult",
    _dbm("WWg", "S"): "tower",
    _dbm("TF"): "palisade",
    _dbm("Bge"): "camp",
}
WEAPONS = {
    _dbm("Bd"): "sword",
    _dbm("Sp"): "spear",
    _dbm("Pk"): "pike",
    _dbm("Bw"): "bow, cross bow, long bow",
    _dbm("Ps"): "javelin, sling",
}
TROOPS = {
    Sureness.CODE: CODES,
    Sureness.TYPE: TYPES,
    Sureness.NICKNAME: NICKNAMES,
    Sureness.WEAPON: WEAPONS,
}

# A Legio VI type covers several of DBM's, and a second word tells which: "HI hoplites" are Sp, and
# "heavy cavalry bow" are Cv.
NARROWED_BY = {
    FieldType.HEAVY_INFANTRY: {"Sp": "Sp", "Pk": "Pk", "Wb": "Wb", "Ax": "Ax"},
    FieldType.MEDIUM_INFANTRY: {"Bd": "Bd", "Sp": "Sp", "Wb": "Wb", "Hd": "Hd", "Bw": "Bw"},
    FieldType.BOWMEN: {"Ps": "Ps"},
    FieldType.MEDIUM_CAVALRY: {"Cm": "Cm"},
    FieldType.HEAVY_CAVALRY: {"Cv": "Cv", "Cm": "Cm", "Bw": "Cv", "Ps": "Cv"},
    FieldType.CATAPHRACTS: {"Cm": "Cm", "El": "El"},
    FieldType.CHARIOTS: {"Kn": "Kn", "Exp": "Exp"},
}

DRILLS = {Drill.REGULAR: "regular, reg", Drill.IRREGULAR: "irregular, irreg, irr, ir"}
GRADES = {
    Grade.SUPERIOR: "superior, sup",
    Grade.ORDINARY: "ordinary, ord",
    Grade.INFERIOR: "inferior",
    Grade.FAST: "fast",
    Grade.EXCEPTION: "exception",
}
GRADES_IN_BRACKETS = {"0": "O", "l": "I", "inf": "I", "exceptional": "X"}
QUALITIES = {
    Grade.SUPERIOR: "elite, élite, veteran, vet, crack, picked, excellent",
    Grade.ORDINARY: "average, normal, standard",
    Grade.INFERIOR: "mediocre, poor, raw, green, untrained, militia, conscript, recruit",
}

ANY_GENERAL = "general"
_GENERAL = "general gen genl commander cmdr"
RANKS: dict[Role | str, str] = {
    Role.COMMANDER_IN_CHIEF: (
        "c in c, c n c, c i c, c&c, c/c, c'n'c, c in chief, commander in chief, cmdr in chief, "
        f"general in chief, {_sorts('army chief senior supreme overall', _GENERAL)}, "
        "commanding general"
    ),
    Role.SUB_GENERAL: (
        f"{_sorts('sub subordinate junior s', _GENERAL)}, sub, sub g, s g, 2 i c, second in command"
    ),
    Role.ALLY_GENERAL: f"{_sorts('ally allied', _GENERAL)}, ally, a g",
    ANY_GENERAL: ", ".join(_GENERAL.split()),
}
ADJECTIVES = ("sub", "ally")  # ranks that may only describe, as in "4 ally cavalry"

TRAITS = {
    Trait.TRIBAL: "tribal",
    Trait.WEDGE: "wedge",
    Trait.TESTUDO: "testudo",
    Trait.PAVISE: "pavise, pavis, pavised",
    Trait.EXCEPTIONAL: "exceptional, brilliant",
}
# These match the start of a word in a name.
ROMANS = "roman, rome, caesar, pompey, marian"
LEGIONS = "legio, cohor, praetorian, hastati, principes"
TRIBES = "gaul, gallic, galatian, celt, german, briti, brito, belg"

ELEMENTS = "element, elem, base, stand"
FIGURES = "figure, fig, model, miniature, mini, men, casting"
POINTS = "ap, pt, point, army point"
WORTHS = "medal, victory medal, VM"
TALLIES = "ME, EE, EQ"
MEASURES = (
    "mm, cm, pace, rank, deep, wide, year, BC, BCE, AD, CE, st, nd, rd, th, jan, january, feb, "
    "february, mar, march, apr, april, may, jun, june, jul, july, aug, august, sep, sept, "
    "september, oct, october, nov, november, dec, december"
)
NUMBERED = "legio, cohors, ala, book, list, page, version, AD"
PLAIN = "general note, general information, general rule, general comment, sub roman, sub total"
NEGATIONS = "no, not, non, without, imitation"
REMARKS = (
    "can, cannot, may, must, if, when, unless, supports, supporting, supported by, to support, "
    "support for, dismount, dismounted as, dismounting, count as, counts as, counting as, "
    "fight as, fights as, treat as, treated as, upgraded from, instead of, replaces, against, vs"
)
LABELS = (
    "aggression, terrain, climate, enemies, opponent, player, club, event, date, year, period, "
    "rules, book"
)
NUMBERS = (
    "one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, "
    "fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty"
)
# These say nothing at either end of a name.
FILLERS = frozenset(
    {"a", "an", "the", "as", "of", "in", "on", "is", "are", "with", "and", "or", "all", "each", "x"}
    | {"incl", "inc", "including", "element", "elements", "base", "bases", "stand", "stands"}
)
SUMMARIES = (
    "total, sub total, subtotal, grand, army, command, element, equivalent, base, point, pt, ap, "
    "me, ee, cost, size, break, break point, broken, demoralised, demoralized, demoralisation, "
    "disheartened, shattered, aggression, on, at, in, after"
)
COMMANDS = "command, cmd, comd, corps, division"
WINGS = (
    f"left, right, centre, center, reserve, van, {_sorts('left right', 'wing flank')}, "
    "van guard, rear guard"
)
ORDINALS = (
    *("one, first, 1st, i", "two, second, 2nd, ii", "three, third, 3rd, iii"),
    *("four, fourth, 4th, iv", "five, fifth, 5th, v", "six, sixth, 6th, vi"),
)

COLUMNS = {
    "count": ("quantity", "qty", "elements", "no of elements", "number of elements", "bases",
              "stands", "how many", "amount", "number", "num", "no", "nb", "#"),
    "type": ("troop type", "dbm type", "dbm class", "class", "classification", "code", "dbm"),
    "name": ("unit name", "unit", "description", "troop description", "troops", "troop", "element"),
    "drill": ("reg/irr", "reg/irreg", "regular/irregular", "r/i", "training"),
    "grade": ("dbm grade", "grading", "quality"),
    "role": ("general", "generals", "gen", "leader", "rank"),
    "command": ("cmd", "command no", "corps", "wing"),
    "Legio VI type": ("legio vi", "legio vi class", "legio type", "field type"),
    "Legio VI grade": ("legio grade", "field grade"),
    "traits": ("trait", "special", "abilities"),
    "AP each": ("price", "cost each", "points each", "price each", "each", "unit cost",
                "unit price", "ap per element", "cost per element", "points per element"),
    "total AP": ("total", "total cost", "total points", "ap total", "subtotal"),
    "AP": ("points", "pts", "cost"),
    "worth": ("medals", "victory medals", "vm"),
}  # fmt: skip
NEVER_A_COUNT = r"fig|model|min|max|year|page|\b(?:id|ref|me|ee)\b"
_NO = dict.fromkeys(("no", "n", "none", "false", "0", "na"), "")
SHORT_CELLS = {
    "drill": {"r": "Reg", "i": "Irr"},
    "role": _NO | dict.fromkeys(("yes", "y", "x", "true", "1"), "General"),
    "traits": _NO,
}
