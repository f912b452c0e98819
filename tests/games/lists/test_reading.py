"""Whole lists: titles, commands, totals, tables and limits."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.files.writing import write_csv
from games.lists.reader import Status, file_as_text, read_list
from games.lists.shipped import shipped_lists
from rules.reasons import Refusal
from rules.troops import Role, Trait
from tests.games.files.test_tables import workbook

ROWS = [
    ["Command", "Unit", "Qty", "Reg/Irr", "Type", "Grade", "General", "AP"],
    [1, "Pyrrhos", 1, "Reg", "Kn", "F", "CinC", 31],
    [1, "Phalanx", 12, "Reg", "Pk", "O", None, 48],
    [2, "Tarentins d’élite", 3, "R", "Ax", "S", "no", 13.5],
    ["Total", None, 16, None, None, None, None, 92.5],
]
UNITS = read_list(
    "CinC Reg Kn(F) Pyrrhos\n12 Reg Pk(O) Phalanx\nCommand 2\n3 Reg Ax(S) Tarentins d’élite"
).units
SEMICOLONS = (
    "Epirus\n\nUNIT;COMMAND;CLASS;NUMBER;COST EACH\nPyrrhos (CinC);1;Reg Kn(F);1;31\n;;;;\n"
    "Phalanx;;Reg Pk(O);12;4\nTarentins d’élite;2;Reg Ax(S);3;4,5\n"
)


def commands(text):
    return [unit.command for unit in read_list(text).units]


@pytest.mark.parametrize(
    "heading",
    [
        *("Command 2", "CMD 2:", "C2 -", "2nd command", "Second Command", "Command II"),
        *("Command Two (14 ME)", "Command 2: Hasdrubal", "## Command 2", "**Right wing**"),
        *("Reserve", "Hasdrubal's command", "Allied command:", "=== Command B ==="),
    ],
)
def test_a_heading_begins_the_next_command(heading):
    reading = read_list(f"4 Reg Sp(O)\n{heading}\n4 Reg Sp(O)")
    assert [unit.command for unit in reading.units] == [1, 2]
    assert [line.status for line in reading.lines] == [Status.READ] * 3


def test_each_general_leads_one_command():
    text = "CinC RCvO\n4 RSpO\nSG RCvO\n4 RSpO\nCommand 2\nSG RCvO"
    assert commands(text) == [1, 1, 2, 2, 3]


def test_a_command_may_be_returned_to():
    assert commands("Left: 4 RSpO\nRight: 4 RSpO\nLeft: 2 RPsO") == [1, 2, 1]


def test_the_first_plain_general_is_commander_in_chief_and_the_next_a_sub_general():
    roles = [unit.role for unit in read_list("General RCvO\nGeneral RCvO").units]
    assert roles == [Role.COMMANDER_IN_CHIEF, Role.SUB_GENERAL]


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Later Carthaginian (400 AP)", "Later Carthaginian"),
        ("Army: Hannibal's elephants", "Hannibal's elephants"),
        ("Marian 2", "Marian 2"),
        ("# Seleucid, 190 BC", "Seleucid, 190 BC"),
        ("II/19 Seleucid cavalry army", "II/19 Seleucid cavalry army"),
    ],
)
def test_a_first_line_with_no_troops_is_the_name(title, name):
    reading = read_list(f"{title}\n4 Reg Sp(O)")
    assert (reading.name, reading.unread, len(reading.units)) == (name, (), 1)


@pytest.mark.parametrize("text", ["Dear Bob", "4 wombats\n4 Reg Sp(O)"])
def test_nonsense_is_not_passed_off_as_a_name(text):
    reading = read_list(text)
    assert (reading.name, [line.number for line in reading.unread]) == ("", [1])


def test_regular_blades_in_a_roman_list_are_taken_as_legionaries_and_it_says_so():
    line = read_list("Late Republican Roman\n8 Reg Bd(O)").lines[1]
    assert (line.units[0].traits, line.status) == ((Trait.LEGIONARY,), Status.ASSUMED)


@pytest.mark.parametrize(
    "aside",
    ["18½ ME", "Total: 20 AP", "TOTAL 20", "4 elements, breaks on 2", "Aggression: 3", "// 4 RSpO"],
)
def test_totals_and_notes_add_no_troops(aside):
    reading = read_list(f"4 Reg Sp(O)\n{aside}")
    assert (reading.total_ap, reading.lines[1].status) == (20, Status.READ)


def test_a_total_that_disagrees_is_pointed_out():
    assert "come to 20 AP" in read_list("4 Reg Sp(O)\nTotal 25 points").lines[1].assumptions[0]


@pytest.mark.parametrize(
    "data",
    [write_csv(ROWS), workbook(List=[["Epirus"], [], *ROWS]), SEMICOLONS.encode("cp1252")],
    ids=["csv", "xlsx", "semicolons"],
)
def test_a_table_gives_the_same_units_as_text(data):
    reading = read_list(file_as_text(data))
    assert (reading.units, reading.unread) == (UNITS, ())


@pytest.mark.parametrize(
    "table",
    [
        "Troops,Classification,Type,Grade,Number\nHillmen,Irr,Ax,S,4\nNobles,Irr,Cv,I,2",
        "Name;Type;Class;Category;Qty\nHillmen;Irr;Ax;S;4\nNobles;Irr;Cv;I;2",
        "Type,Class,Elts\nHillmen,Irr Ax(S),4\nNobles,Irr Cv(I),2",
        "Who,Sort,Arm,Rating,Many\nHillmen,Irr,Ax,S,4\nNobles,Irr,Cv,I,2",
    ],
)
def test_a_column_is_known_by_what_it_holds_and_the_guess_is_shown(table):
    reading = read_list(table)
    assert reading.units == read_list("4 Irr Ax(S) Hillmen\n2 Irr Cv(I) Nobles").units
    assert [line.number for line in reading.assumed] == [1]


def test_the_numbers_of_a_tables_rows_are_not_its_counts():
    reading = read_list("No,Type,Size\n1,RSpO,8\n2,RPsO,4\n3,RCvO,2")
    assert [unit.count for unit in reading.units] == [8, 4, 2]


def test_cells_pasted_from_a_spreadsheet_are_a_table_too():
    assert read_list(SEMICOLONS.replace(";", "\t")).units == UNITS


def test_a_sheet_with_no_headings_is_read_line_by_line():
    data = workbook(List=[["Phalanx", "Reg Pk(O)", 12, 4, 48], [3, "Reg Ax(S)", 4.5]])
    assert read_list(file_as_text(data)).total_ap == 61.5


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("lots,Reg,Pk,O,", "“lots” cannot be read as the count"),
        ("-4,Reg,Pk,O,", "“-4” cannot be read as the count"),
        ("4,Drilled,Pk,O,", "“Drilled” cannot be read as the drill"),
        ("4,Reg,Pk,Good,", "“Good” cannot be read as the grade"),
        ("4,Reg,Pk,O,Boss", "“Boss” cannot be read as the role"),
        ("4,Reg,Pk,O,,7", "“7” cannot be read as the cell with no heading"),
        ("4,Reg,Zz,O,", "No troop type"),
    ],
)
def test_a_bad_cell_is_named_with_its_row(row, problem):
    (line,) = read_list(f"count,drill,type,grade,role\n\n4,Reg,Sp,O,\n{row}").unread
    assert line.number == 4
    assert problem in line.problem


def test_columns_and_sheets_that_are_not_read_are_named():
    data = workbook(Notes=[["Painted in 2019"]], List=[["Qty", "Type", "Maker"], [4, "RSpO", "X"]])
    assumed = " ".join(line.text for line in read_list(file_as_text(data)).assumed)
    assert "“Maker”" in assumed
    assert "“Notes”" in assumed


def test_the_line_limit_is_exact():
    assert len(read_list("1 RSpO\n\n" * 2000).units) == 2000
    with pytest.raises(Refusal, match="2,000 lines"):
        read_list("1 RSpO\n" * 2001)


def test_a_very_long_text_is_refused():
    with pytest.raises(Refusal, match="400,000 characters"):
        read_list("x" * 400_001)
    with pytest.raises(Refusal, match="60,000 words"):
        read_list("x " * 60_001)


def test_eight_lists_are_shipped_at_500_ap_and_need_nothing_assumed():
    readings = [read_list(each.text) for each in shipped_lists().values()]
    assert [(each.total_ap, each.assumed) for each in readings] == [(500, ())] * 8


def test_price_army_prints_one_json_document(tmp_path, capsys):
    (tmp_path / "army.txt").write_text("SG Irr Cv(O)\n3 Ax(S)\n4 wombats\n")
    call_command("price_army", tmp_path / "army.txt", "--json")
    document = json.loads(capsys.readouterr().out)
    fields = ("count", "drill", "type", "grade", "role", "ap")
    assert [tuple(unit[each] for each in fields) for unit in document["units"]] == [
        (1, "Irr", "Cv", "O", "sub", 17),
        (3, "Reg", "Ax", "S", None, 13.5),
    ]
    assert (document["total_ap"], document["unread"]) == (30.5, ["4 wombats"])


def test_price_army_shows_what_it_assumed_and_left_out(tmp_path, capsys):
    (tmp_path / "army.txt").write_text("3 Ax(S)\n4 wombats\n")
    call_command("price_army", tmp_path / "army.txt")
    output = capsys.readouterr().out
    assert "1  Assumed: No drill" in output
    assert output.endswith("Total: 13.5 AP. Lines not understood: 1.\n")


@pytest.mark.parametrize(
    ("data", "message"), [(None, "No such file"), (b"\n", "empty"), (b"\0\1\2", "not text")]
)
def test_price_army_refuses_a_bad_file_with_a_message(tmp_path, data, message):
    if data:
        (tmp_path / "army").write_bytes(data)
    with pytest.raises(CommandError, match=message):
        call_command("price_army", tmp_path / "army")


@pytest.mark.parametrize("above", ["sep=;", "```csv"])
def test_what_a_program_puts_above_a_table_is_not_its_name(above):
    reading = read_list(f"{above}\nCount;Type\n４;Reg Bd(O)")
    assert (reading.name, reading.total_ap, reading.unread) == ("", 24, ())


def test_a_command_prints_in_a_terminal_that_has_only_ascii(tmp_path):
    (tmp_path / "army.txt").write_text("4 Reg Sp(O) Рим", encoding="utf-8")
    command = [sys.executable, Path(__file__).parents[3] / "manage.py", "price_army", "army.txt"]
    ascii_only = {"PYTHONIOENCODING": "ascii", "PRAETORIUM_HOME": str(tmp_path)}
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | ascii_only, capture_output=True, check=True
    )
    assert b"Total: 20 AP." in done.stdout
