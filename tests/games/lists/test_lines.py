"""Single lines, each with the reading that a wargamer would give it."""

from decimal import Decimal

import pytest

from games.lists.reader import Status, read_list
from rules.troops import Trait


def read(text):
    return read_list(f"Army: Test\n{text}").lines[1]


def brief(line):
    return ", ".join(f"{unit.role or unit.count} {unit.dbm_class}" for unit in line.units)


SAID_IN_FULL = {
    "7 Reg Pk(O)": "7 Reg Pk(O)",
    "7 REG PK(O)": "7 Reg Pk(O)",
    "7 irr. lh (f)": "7 Irr LH(F)",
    "7 Irreg Wb [S]": "7 Irr Wb(S)",
    "7 Reg Sp(0)": "7 Reg Sp(O)",
    "7 Reg Sp O": "7 Reg Sp(O)",
    "7 Reg Sp-S": "7 Reg Sp(S)",
    "7 Reg Bds (S)": "7 Reg Bd(S)",
    "Seven Reg Pk(O)": "7 Reg Pk(O)",
    "• 7 × Reg Pk(O)": "7 Reg Pk(O)",
    "3) 7x Reg Pk(O)": "7 Reg Pk(O)",
    "[b]7 Reg Pk(O)[/b]": "7 Reg Pk(O)",
    "7 elements of Reg Pk(O)": "7 Reg Pk(O)",
    "Reg Pk(O) x7": "7 Reg Pk(O)",
    "Reg Pk(O) X 7": "7 Reg Pk(O)",
    "Reg Pk(X) x 7": "7 Reg Pk(X)",
    "Reg Pk(O): 7": "7 Reg Pk(O)",
    "Reg Pk(O) (7)": "7 Reg Pk(O)",
    "7RPkO": "7 Reg Pk(O)",
    "7xRPkO": "7 Reg Pk(O)",
    "7 rpks": "7 Reg Pk(S)",
    "4 IPsI": "4 Irr Ps(I)",
    "4 I Ps I": "4 Irr Ps(I)",
    "4 IrrPsS, 2IElO; 1 RArtX + 3 IWWgI": "4 Irr Ps(S), 2 Irr El(O), 1 Reg Art(X), 3 Irr WWg(I)",
    "4 irregular superior warbands": "4 Irr Wb(S)",
    "4 Irregular light horse (fast)": "4 Irr LH(F)",
    "4 regular knights (exceptional)": "4 Reg Kn(X)",
    "4 Moorish cavalry - Irr LH(O)": "4 Irr LH(O)",
    "4 Iberian spearmen - irregular auxilia (superior)": "4 Irr Ax(S)",
    "4 Archers and slingers, Irr Ps(O)": "4 Irr Ps(O)",
    "4 Archers or slingers - Irr Ps(O)": "4 Irr Ps(O)",
    "4 Fast movers Irr Ax(O)": "4 Irr Ax(O)",
    "Archers 4 Irr Ps(O)": "4 Irr Ps(O)",
    "Archers, Irr Ps(O), 4": "4 Irr Ps(O)",
    "4,Reg,Sp,I": "4 Reg Sp(I)",
    '"4","Guards","Reg Sp(S)"': "4 Reg Sp(S)",
    "4 Guards (Reg Sp(S))": "4 Reg Sp(S)",
    "4 Reg Sp(S) (raised in 58, 2 years ago)": "4 Reg Sp(S)",
    "4 Reg Sp(S) 3rd Guards of 146 BC": "4 Reg Sp(S)",
    "Archers\tIrr Bw (I)\t8\t3\t24": "8 Irr Bw(I)",
    "8 3 24 Irr Bw(I)": "8 Irr Bw(I)",
    "Thracians Reg Ax(S) 4 4,5 18": "4 Reg Ax(S)",
    "4 Reg Ax(S) 18": "4 Reg Ax(S)",
    "4 Reg Ax(S) @ 4½ AP = 18 AP": "4 Reg Ax(S)",
    "4 Reg Ax(S) (18 pts)": "4 Reg Ax(S)",
    "Reg Sp(I) 8 Irr Ps(O) 4": "8 Reg Sp(I), 4 Irr Ps(O)",
    "Reg Sp(I) x8, Irr Ps(O) x4": "8 Reg Sp(I), 4 Irr Ps(O)",
    "8 Reg Sp(I) with 4 Irr Ps(O)": "8 Reg Sp(I), 4 Irr Ps(O)",
    "8 Reg Sp(I) & 4 Irr Ps(O) = 40 AP": "8 Reg Sp(I), 4 Irr Ps(O)",
    "8 Reg Sp(I)4 Irr Ps(O) – 10 ME": "8 Reg Sp(I), 4 Irr Ps(O)",
    "Commander-in-chief: Irr Kn(F)": "cinc Irr Kn(F)",
    "C in C Irr Kn(F) 19": "cinc Irr Kn(F)",
    "CinC Irr Kn(F) 1 19 19": "cinc Irr Kn(F)",
    "1 Irr Kn(F) (C-in-C)": "cinc Irr Kn(F)",
    "Antiochos, CinC, Irr Kn(F)": "cinc Irr Kn(F)",
    "Hanno as an Irr El(O) sub-gen, 2 Irr El(O)": "sub Irr El(O), 2 Irr El(O)",
    "Gallic ally-general - Irr Cv(O)": "ally Irr Cv(O)",
    "AG ICvO 12 IWbF": "ally Irr Cv(O), 12 Irr Wb(F)",
    "6 Reg Sp(O), SG, Reg Cv(O)": "6 Reg Sp(O), sub Reg Cv(O)",
    "6 Reg Sp(O) SG Reg Cv(O)": "6 Reg Sp(O), sub Reg Cv(O)",
    "Irr Cv(O) SG 6 Irr Wb(O)": "sub Irr Cv(O), 6 Irr Wb(O)",
    "Cmd 3: SG IKnF, 5IKnF - 12.5ME": "sub Irr Kn(F), 5 Irr Kn(F)",
    "Left wing - 6 Irr LH(F)": "6 Irr LH(F)",
    "4 Sub-Roman spearmen Irr Sp(I)": "4 Irr Sp(I)",
    "4 x General's bodyguard as Reg Cv(S)": "4 Reg Cv(S)",
    "4 x Phalanx 2 as Reg Pk(O)": "4 Reg Pk(O)",
    "4 Reg Pk(O) // 2 are unpainted": "4 Reg Pk(O)",
    "６ Ｒｅｇ Bd（S）": "6 Reg Bd(S)",
    "12 TF": "12 Reg TF(O)",
    "12 temporary walls (stakes)": "12 Reg TF(O)",
    "2 Irr Bge(I)": "2 Irr Bge(I)",
    "2 battering rams": "2 Reg WWg(S)",
    "1 siege tower": "1 Reg WWg(S)",
    "4 Irr Cv(O) Gallic cav": "4 Irr Cv(O)",
    "6 Spanish aux Reg Ax(S)": "6 Reg Ax(S)",
    "4 Numidian LH Irr LH(O)": "4 Irr LH(O)",
    "Numidian LH 4 Irr LH(O)": "4 Irr LH(O)",
    "C-in-C Reg Cv(O) with guard cav": "cinc Reg Cv(O)",
    "#3 6 Reg Sp(O)": "6 Reg Sp(O)",
    "2. Sub-general Reg Cv(O)": "sub Reg Cv(O)",
    "6 Irr Wb(F) (24 figs)": "6 Irr Wb(F)",
    "8 Reg Sp(O), 2 ranks deep": "8 Reg Sp(O)",
    "4 elite Reg Sp(O)": "4 Reg Sp(O)",
    "Hillmen | Ax | Irr | O | 4": "4 Irr Ax(O)",
    **{f"1 {it} Reg Cv(O)": "cinc Reg Cv(O)" for it in ("CnC", "C.-in-C.", "C&C", "Army general")},
    **{f"{it} Reg Cv(O)": "sub Reg Cv(O)" for it in ("Sub Gen.", "S/Gen", "2iC", "Subcommander")},
}


@pytest.mark.parametrize(("text", "units"), SAID_IN_FULL.items())
def test_a_line_that_says_everything_is_read_with_nothing_assumed(text, units):
    line = read(text)
    assert (brief(line), line.assumptions, line.problem) == (units, (), "")


@pytest.mark.parametrize(
    ("text", "units", "assumed"),
    [
        ("9 Pk", "9 Reg Pk(O)", "No drill or grade"),
        ("9 WbF (Belgae)", "9 Irr Wb(F)", "No drill is given"),
        ("9 Irr Els", "9 Irr El(O)", "No grade is given"),
        ("Sp(I) 11", "11 Reg Sp(I)", "No drill is given"),
        ("3 Spears, 2 Knights and 1 Horde", "3 Reg Sp(O), 2 Reg Kn(O), 1 Irr Hd(O)", "No drill"),
        ("Blades 6, Psiloi 2", "6 Reg Bd(O), 2 Reg Ps(O)", "No drill"),
        ("Irr El(S)", "1 Irr El(S)", "No number is given"),
        ("3 x 4Sp", "3 Reg Sp(O)", "No drill"),
        ("3 x 4 Sp", "3 Reg Sp(O)", "figures to a base"),
        ("4Sp x 3", "3 Reg Sp(O)", "No drill"),
        ("2x7Hd,3x2Ps", "2 Irr Hd(O), 3 Reg Ps(O)", "No drill"),
        ("2x3Kn, 2LH", "2 Reg Kn(O), 1 Reg LH(O)", "figures to a base"),
        ("4Sp", "4 Reg Sp(O)", "taken as elements"),
        ("1x3Cv (Gen), 2xLCh", "cinc Reg Cv(O), 2 Reg Cv(O)", "taken as the commander-in-chief"),
        ("4 Irr Cv(O) including the CinC", "cinc Irr Cv(O), 3 Irr Cv(O)", "One of the 4"),
        ("2 Sub-generals - Reg Cv(O)", "sub Reg Cv(O), sub Reg Cv(O)", "command 2 begins"),
        ("10 legionaries", "10 Reg Bd(O)", "“legionaries” is taken as blades"),
        ("10 x Third Legion, Reg Bd(S)", "10 Reg Bd(S)", "Taken as Roman legionaries"),
        ("Legio 10: 8 Reg Bd(S)", "8 Reg Bd(S)", "Taken as Roman legionaries"),
        ("6 horse archers", "6 Reg LH(F)", "light horse"),
        ("2 bolt-shooters, 1 onager", "2 Reg Art(O), 1 Reg Art(S)", "artillery"),
        ("4 scythed chariots", "4 Irr Exp(O)", "No drill"),
        ("5 LI", "5 Reg Ps(O)", "psiloi"),
        ("5 MI Gauls", "5 Irr Wb(O)", "Celtic or Germanic"),
        ("5 HI hoplites", "5 Reg Sp(O)", "spears"),
        ("5 heavy cavalry, grade B", "5 Reg Kn(S)", "knights"),
        ("5 Cataphracts", "5 Reg Kn(X)", "knights"),
        ("5 Reg Sp(O) 31", "5 Reg Sp(O)", "neither the price nor the total: 31"),
        ("5 Reg Sp(O), elephants", "5 Reg Sp(O)", "“elephants” is taken as part of the name"),
        ("5 Reg Sp(O), 2 Irr Ps(O) = 40 AP", "5 Reg Sp(O), 2 Irr Ps(O)", "comes to 29 AP"),
        ("4 ally Irr Cv(O)", "4 Irr Cv(O)", "not taken to mean a general"),
        ("3 Cohort 2, Reg Bd(O)", "3 Reg Bd(O)", "Roman legionaries"),
        ("SG Reg Cv(O) 2 28 56", "sub Reg Cv(O), sub Reg Cv(O)", "command 2 begins"),
        ("4 LI Archers", "4 Reg Ps(O)", "taken as psiloi"),
        ("0 Reg Sp(O)", "", "A count of 0"),
        ("CinC Hannibal", "cinc Reg Cv(O)", "The general has no class"),
        ("CinC + 4 Irr Cv(O)", "cinc Reg Cv(O), 4 Irr Cv(O)", "The general has no class"),
        ("2 x 6 HI", "12 Reg Bd(O)", "2 × 6 elements"),
        ("3*2 Cavalry (guard), 1*2 Psiloi", "6 Reg Cv(O), 2 Reg Ps(O)", "3 × 2 elements"),
        ("2 units of 4 Reg Sp(O)", "8 Reg Sp(O)", "2 × 4 elements"),
        ("6 Sp (1)", "6 Reg Sp(I)", "“(1)” is taken as (I)"),
        ("Elephants (1)", "1 Irr El(O)", "No drill or grade"),
        ("4 pikes elite", "4 Reg Pk(S)", "“elite” is taken as (S)"),
        ("4 raw spears", "4 Reg Sp(I)", "“raw” is taken as (I)"),
        ("4 light cavalry bow", "4 Reg LH(O)", "“bow” is taken as part of the name"),
        ("2 heavy cavalry javelin", "2 Reg Cv(O)", "taken as cavalry"),
        ("4 spear-armed cavalry", "4 Reg Cv(O)", "“spear” is taken as part of the name"),
        ("2 x Archers (2Ps), 4 Scutarii [4Ax]", "2 Reg Ps(O), 4 Reg Ax(O)", "No drill"),
        ("8 Reg Sp(O), can support Ps", "8 Reg Sp(O)", "“can support Ps” is taken as a remark"),
        ("8 Reg Sp(O) (supported by 4 Reg Ps(O))", "8 Reg Sp(O)", "a remark"),
        ("4 knights dismount as Bd(S), 2 LH", "4 Reg Kn(O), 2 Reg LH(O)", "a remark"),
        ("4 Irr Kn(F) double based with Cv(I)", "4 Irr Kn(F)", "not as more troops"),
        ("# 4 Reg Sp(O)", "", "Taken as a note"),
    ],
)
def test_whatever_is_assumed_is_said(text, units, assumed):
    line = read(text)
    assert (brief(line), line.status) == (units, Status.ASSUMED)
    assert assumed in " ".join(line.assumptions)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("4 wombats", "No troop type was found in “4 wombats”"),
        ("6 Reg Sp(O), 4 wombats", "No troop type was found in “4 wombats”"),
        ("6 Reg Sp(O), 4 Reg Gal(O)", "No troop type"),
        ("6 Reg Sp(O) 4 Reg Gal(O)", "a troop type is misspelt"),
        ("2 Reg Gal(O) with archers", "not clear"),
        ("CinC Reg Gal(O)", "No troop type"),
        ("24 figs Irr Wb(F)", "“24 figs” counts figures"),
        ("2 x 24 figures Irr Wb(F)", "counts figures"),
        ("4 blades 2 psiloi", "Put a comma between them"),
        ("4-8 Reg Sp(O)", "not one number"),
        ("Up to 8 Reg Sp(O)", "not one number"),
        ("8 Reg Sp(O) (incl. 2 Sp(S))", "its own line"),
        ("8 Reg Bw(O) (2 with pavises)", "its own line"),
        ("4 Reg Sp(O) x 2", "two counts"),
        ("4 Irr Cv(O) or chariots", "a choice"),
        ("Centre: 4 pandas", "No troop type"),
        ("2.5 Reg Sp(O)", "not a whole number"),
        ("1000 Reg Sp(O)", "up to 999"),
        ("1.000 Reg Sp(O)", "decimal mark or a thousands mark"),
        ("2 6 Reg Sp(O)", "Two numbers"),
        ("4 Reg Sp(Q)", "not a grade"),
        ("4 Reg Sp(O/S)", "not a grade"),
        ("4 Reg Bw(X)/(O)", "two grades"),
        ("4 Reg Sp(O) or Reg Pk(O)", "a choice"),
        ("4 Reg Sp(O)/Pk(O)", "a choice"),
        ("4 Irr Sp(S)", "The price list has no Irr Sp(S)"),
        ("4 Reg Sp(O) @ 1000 AP", "A price is 0 to 999"),
        ("CinC Bge", "A general cannot be baggage"),
        ("We lost 3 games in a row last year to his elephants", "not clear"),
        ("4 Reg Sp(O) " + "long " * 20, "name is longer"),
        ("4 Reg Sp(O) " * 1000, "longer than 10,000"),
    ],
)
def test_a_line_that_could_be_misread_adds_nothing_and_says_why(text, problem):
    line = read(text)
    assert (line.units, line.status) == ((), Status.UNREAD)
    assert problem in line.problem


@pytest.mark.parametrize(
    ("text", "ap"),
    [
        ("3 Reg Ax(S)", 3 * Decimal("4.5")),
        ("CinC Reg Cv(O)", 8 + 20),
        ("SG Irr Cv(O)", 7 + 10),
        ("Ally general Reg Cv(O)", 8 + 10),
        ("Ally general Irr Cv(O) in a chariot", 7 - 1 + 5),
        ("4 Chariots - Irr Cv(O)", 4 * (7 - 1)),
        ("4 Ch Irr Cv(O)", 4 * (7 - 1)),
        ("4 Irr Cv(O) (LCh)", 4 * (7 - 1)),
        ("4 scythed chariots Irr Exp(O)", 4 * 7),
        ("4 Irr Bw(O) with pavises", 4 * (4 + 1)),
        ("4 Irr Bw(O) without pavises", 4 * 4),
        ("2 rams, 1 siege tower", 2 * 20 + 14),
        ("1 Reg WWg(S) (ram)", 20),
        ("4 Irr Sp(S) @ 6 AP", 4 * 6),
        ("4 Reg Sp(O) at 7", 4 * 7),
        ("4 Reg Sp(O) 7 points each", 4 * 7),
        ("4 Reg Sp(O) @4,5", 18),
        ("4 Reg Sp(O) = 28 AP", 28),
        ("4 Reg Sp(O) 24 AP", 24),
        ("4 Reg Sp(O) 6 AP", 24),
        ("Reg Sp(O) 4 7 28", 28),
        ("4 Reg Sp(O) @ 0 AP", 0),
    ],
)
def test_troops_cost_what_the_table_says_unless_a_price_is_typed(text, ap):
    assert read_list(text).total_ap == ap


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("6 x Silver Shields as Reg Pk(S)", "Silver Shields"),
        ("6 Reg Bd(S) Legio X", "Legio X"),
        ("Legio X 8 Reg Bd(S)", "Legio X"),
        ("Legion X 8 Reg Bd(S)", "Legion X"),
        ("Cohort 3 6 Reg Bd(O)", "Cohort 3"),
        ("Sub-general Titus Labienus", "Titus Labienus"),
        ("6 Legio I Reg Bd(S)", "Legio I"),
        ("6 Irr Wb(O) (Nervii)", "Nervii"),
        ("6 Irr Wb(O) Nervii (tired)", "Nervii (tired)"),
        ("6 Irr Cv(O) “4 Horsemen, CinC's own”", "4 Horsemen, CinC's own"),
        ("Crassus as a Reg Cv(O) CinC", "Crassus"),
        ("6 Cretan archers", "Cretan archers"),
        ("6 Irr Wb(O) Ædui d’Éduens", "Ædui d’Éduens"),
        ("6 regular pikes (ordinary)", "Pikes"),
    ],
)
def test_the_words_that_say_nothing_else_are_the_name(text, name):
    assert [unit.name for unit in read(text).units] == [name]


@pytest.mark.parametrize(
    ("text", "field_class", "dbm_class"),
    [
        ("10 HI grade A legionaries", ("HI", "A"), "Reg Bd(S)"),
        ("10 HI (B) Legion", ("HI", "B"), "Reg Bd(O)"),
        ("4 MC D", ("MC", "D"), "Reg Cv(I)"),
        ("4 Irr Ax(S), HI grade C", ("HI", "C"), "Irr Ax(S)"),
        ("4 Gallic heavy cavalry Irr Cv(O)", ("MC", "C"), "Irr Cv(O)"),
        ("4 Irr Cv(O) chariots", ("Chariots", "C"), "Irr Cv(O)"),
        ("4 Legionaries Reg Bd(O)", ("HI", "B"), "Reg Bd(O)"),
    ],
)
def test_either_games_class_fills_in_the_other(text, field_class, dbm_class):
    (unit,) = read(text).units
    assert ((unit.field_type, unit.field_grade), unit.dbm_class) == (field_class, dbm_class)


def test_imitation_legionaries_are_not_romans():
    assert Trait.LEGIONARY not in read("8 Imitation legionaries Reg Bd(I)").units[0].traits


@pytest.mark.parametrize(
    "text",
    [
        *("Core troops", "Optional troops (0-4)", "Heavy cavalry", "Generals:", "General notes"),
        *("Page 1 of 2", "3 March 2024", "Printed by Warband Maker on 3 May", "Round 1"),
        "some elephants would be nice",
    ],
)
def test_a_line_with_no_troops_is_shown_as_passed_over_and_blocks_nothing(text):
    reading = read_list(f"4 Reg Sp(O)\n{text}")
    assert len(reading.whole()) == 1
    assert f"“{text}” is passed over" in reading.assumed[0].assumptions[0]
