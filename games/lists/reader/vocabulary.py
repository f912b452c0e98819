"""The words that players use for troops. Each pattern must match whole words, in any case."""

from dataclasses import dataclass
from enum import IntEnum

from rules.troops import Drill, FieldType, Grade, Role, Trait, TroopType


class Certainty(IntEnum):
    """In "Numidian cavalry, Irr LH(O)" the surer word is the class and the other is a name."""

    HINT = 1  # what the men were called
    WORD = 2  # a class of either game, spelt out
    CODE = 3


@dataclass(frozen=True)
class Troops:
    certainty: Certainty
    type: TroopType | None = None
    grade: Grade | None = None
    trait: Trait | None = None
    field_type: FieldType | None = None


def _word(code: str, grade: Grade | None = None, trait: Trait | None = None) -> Troops:
    return Troops(Certainty.WORD, TroopType(code), grade, trait)


def _hint(code: str, grade: Grade | None = None, trait: Trait | None = None) -> Troops:
    return Troops(Certainty.HINT, TroopType(code), grade, trait)


def _field(code: str) -> Troops:
    return Troops(Certainty.WORD, field_type=FieldType(code))


CODES = {each.value.lower(): Troops(Certainty.CODE, each) for each in TroopType} | {
    "aux": Troops(Certainty.CODE, TroopType.AUXILIA),
    "cav": Troops(Certainty.CODE, TroopType.CAVALRY),
    "bg": Troops(Certainty.CODE, TroopType.BAGGAGE),
    # These are DBA's.
    "lb": Troops(Certainty.CODE, TroopType.BOWS),
    "cb": Troops(Certainty.CODE, TroopType.BOWS),
    "lch": Troops(Certainty.CODE, TroopType.CAVALRY, trait=Trait.CHARIOTS),
    "hch": Troops(Certainty.CODE, TroopType.KNIGHTS, trait=Trait.CHARIOTS),
    "sch": Troops(Certainty.CODE, TroopType.EXPENDABLES),
}
WORDS_LIKE_CODES = frozenset({"Elf", "Eli", "Expo", "Psi", "elf", "expo"})

_FOOT = "(?:infantry|inf|foot)"
_HORSE = "(?:cavalry|cav|horse)"

# A longer phrase comes before any that begins it.
TROOPS = {
    "(?:light|lt)[ -]?horse(?:men)?": _word("LH"),
    f"li|(?:light|lt) {_FOOT}": _field("LI"),
    f"mi|(?:medium|med) {_FOOT}": _field("MI"),
    f"hi|(?:heavy|hvy) {_FOOT}": _field("HI"),
    f"lc|(?:light|lt) {_HORSE}": _field("LC"),
    f"mc|(?:medium|med) {_HORSE}": _field("MC"),
    f"hc|(?:heavy|hvy) {_HORSE}": _field("HC"),
    "bowm[ae]n": _field("Bowmen"),
    "[ck]ata(?:ph|f)ra[ck]t(?:s|oi|i)?": _field("Cataphracts"),
    "scythed chariots?|expendables?": _word("Exp"),
    "heavy chariots?": _word("Kn", trait=Trait.CHARIOTS),
    "(?:light )?chariot(?:s|ry)?": Troops(
        Certainty.WORD, trait=Trait.CHARIOTS, field_type=FieldType.CHARIOTS
    ),
    "blades?": _word("Bd"),
    "spear(?:s|men)?": _word("Sp"),
    "pike(?:s|men)?": _word("Pk"),
    "war[ -]?bands?": _word("Wb"),
    "auxill?ia": _word("Ax"),
    "hordes?": _word("Hd"),
    "bows?": _word("Bw"),
    "psiloi": _word("Ps"),
    "knights?": _word("Kn"),
    "cavalry(?:men)?": _word("Cv"),
    "camel(?:ry|s)?": _word("Cm"),
    "elephants?": _word("El"),
    "artillery": _word("Art"),
    "war[ -]?wagg?ons?": _word("WWg"),
    "(?:battering[ -])?rams?": _word("WWg", Grade.SUPERIOR, Trait.RAM),
    "(?:siege|mobile)[ -]towers?": _word("WWg", Grade.SUPERIOR),
    "baggage": _word("Bge"),
    "(?:temporary|temp\\.?) (?:fortifications?|walls?)": _word("TF"),
    "legionar(?:y|ies|ii)|legionnaires?": _hint("Bd", trait=Trait.LEGIONARY),
    "legions?|cohorts?|hastati|principes|praetorians|swordsmen": _hint("Bd"),
    "hoplites?|triarii": _hint("Sp"),
    "phalanx|phalangites?": _hint("Pk"),
    "warriors?|tribesmen": _hint("Wb"),
    "auxill?iar(?:y|ies)|peltasts?|thureophoroi|scutarii": _hint("Ax"),
    "lev(?:y|ies)|peasants|rabble|mob": _hint("Hd"),
    "(?:horse|mounted)[ -]archers?": _hint("LH", Grade.FAST),
    "archers?|(?:cross|long)bow(?:s|men)?": _hint("Bw"),
    "slingers?|skirmishers?|velites|javelinmen": _hint("Ps"),
    "horsemen|equites": _hint("Cv"),
    "bolt[ -]?(?:shooter|thrower)s?|scorpions?|ballista[es]?": _hint("Art", Grade.ORDINARY),
    "stone[ -]?throwers?|onagers?|catapults?": _hint("Art", Grade.SUPERIOR),
    "towers?": _hint("WWg", Grade.SUPERIOR),
    "palisades?": _hint("TF"),
    "camps?": _hint("Bge"),
}

DRILLS = {"reg(?:ulars?)?": Drill.REGULAR, "irr?|irreg(?:ulars?)?": Drill.IRREGULAR}

GRADES = {
    "sup(?:erior)?": Grade.SUPERIOR,
    "ord(?:inary)?": Grade.ORDINARY,
    "inferior": Grade.INFERIOR,
    "fast": Grade.FAST,
    "exception": Grade.EXCEPTION,
}

_GENERAL = "gen(?:eral)?s?"
ANY_GENERAL = "general"
SHORT_ROLES = ("sub", "ally")
ROLES = {
    "c[ .-]{0,2}in[ .-]{0,2}c|cic|c-i-c|commander[ -]in[ -]chief|army commander": (
        Role.COMMANDER_IN_CHIEF
    ),
    f"sub(?:ordinate)?[ -]?(?:{_GENERAL}|commanders?)|subs?(?!-[a-z])|s[/-]?g|2ic": (
        Role.SUB_GENERAL
    ),
    f"all(?:y|ied)[ -]?(?:{_GENERAL}|commanders?)|ally|a[/-]?g": Role.ALLY_GENERAL,
    f"{_GENERAL}|commander": ANY_GENERAL,
}

TRAITS = {
    "tribal": Trait.TRIBAL,
    "wedges?": Trait.WEDGE,
    "testudo": Trait.TESTUDO,
    "pavis(?:es?|ed)": Trait.PAVISE,
    "exceptional|brilliant": Trait.EXCEPTIONAL,
}

NUMBERS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    *("nineteen", "twenty"),
)

# These say nothing at either end of a name.
FILLERS = frozenset(
    {"a", "an", "the", "as", "of", "in", "on", "is", "are", "with", "and", "all", "each", "x"}
    | {"incl", "inc", "including", "element", "elements", "base", "bases", "stand", "stands"}
)
