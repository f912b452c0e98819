"""Our own defaults, in the manner of each game. They are not those games' rules or lists."""

from decimal import Decimal

from rules.reasons import Refusal
from rules.score.profile import Breaks, Pricing, Profile, Setback, Share, Worth
from rules.troops import TroopType
from rules.words import and_list

DBA = Profile(
    key="dba",
    name="DBA",
    unit_word="element",
    general_worth=Decimal(2),
    camp_worth=Decimal(1),
    breaks=Breaks.NUMBER,
    breaks_at=Decimal(4),
    must_lose_more=True,
    pricing=Pricing.ONE_EACH,
    ap_a_point=Decimal(10),
    extra_words="camp, camp follower, denizen, BUA",
    aside_words="aggression, ag, agg, allies, enemies, terrain, topography, home",
    class_words={TroopType.WAR_WAGONS: "CP, Lit, litter, CWg"},
)
ADLG = Profile(
    key="adlg",
    name="L’Art de la Guerre",
    command_word="corps",
    worth=Decimal(2),
    general_worth=Decimal(2),
    generals_apart=True,
    camp_worth=Decimal(4),
    setbacks=(Setback("disordered", Decimal(1)),),
    breaks=Breaks.UNITS,
    army_share=Share(1, 1),
    usual_size=20,
    ap_a_point=Decimal("1.5"),
    dearest=20,
    general_words="ordinary, competent, brilliant, strategist, included, unreliable",
    extra_words="camp, fortification, obstacle, stake",
    aside_words="initiative, breakpoint, break point, demoralisation, cohesion, budget, terrain",
    class_words={
        TroopType.WARBAND: "swordsmen impetuous, impetuous swordsmen",
        TroopType.AUXILIA: "medium swordsmen, medium spearmen, javelinmen",
        TroopType.BLADES: "foot knight",
        TroopType.CAVALRY: "heavy cavalry",
    },
)
TTS = Profile(
    key="tts",
    name="To the Strongest",
    worth=Decimal(2),
    worths=(
        Worth("deep", Decimal(3)),
        Worth("light, skirmisher, psiloi, LI, LC", Decimal(1)),
    ),
    general_worth=Decimal(2),
    generals_apart=True,
    camp_worth=Decimal(3),
    setbacks=(Setback("disordered", Decimal(0)),),
    army_share=Share(1, 3),
    usual_size=11,
    ap_a_point=Decimal(2),
    dearest=16,
    general_words="attached, detached, heroic, senior, great leader",
    extra_words="camp, hero, ammunition, ammo, standard, fortification, stratagem",
    aside_words="medal, victory medal, victory point, VM, VP, scouting, demoralisation",
    class_words={
        TroopType.PSILOI: "light infantry",
        TroopType.LIGHT_HORSE: "light cavalry",
        TroopType.AUXILIA: "javelinmen",
        TroopType.SPEARS: "shieldwall",
        TroopType.BLADES: "billmen",
    },
)
DBM = Profile(
    key="dbm",
    name="DBM",
    unit_word="element",
    worths=(Worth("Ps, Hd", Decimal("0.5")),),
    command_share=Share(1, 3),
    in_halves=True,
    usual_size=72,
    pricing=Pricing.BY_CLASS,
)
FREE = Profile(
    key="free",
    name="Any other rules",
    breaks=Breaks.AGREED,
    general_words="leader, king, chief, warlord",
    extra_words="camp",
    aside_words="break point, breakpoint",
)

PROFILES = {each.key: each for each in (DBA, ADLG, TTS, DBM, FREE)}


def shipped_profile(key: str) -> Profile:
    if key not in PROFILES:
        raise Refusal(
            f"The rules that come with the site are {and_list([*PROFILES])}.", field="rules"
        )
    return PROFILES[key]
