"""The `simulate` command. No test here may open the database: pytest-django would refuse it."""

import json
import os
import subprocess
import sys
from importlib.resources import files
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

MANAGE = Path(__file__).parents[3] / "manage.py"


def simulate(*arguments):
    printed = StringIO()
    call_command("simulate", *arguments, stdout=printed, verbosity=0)
    return printed.getvalue()


def runs(*arguments):
    return json.loads(simulate(*arguments, "--json"))["runs"]


@pytest.fixture
def short(tmp_path):
    """The first three turns of Gaul, as a file."""
    scenario = json.loads((files("campaign.scenarios") / "shipped/gaul-52.json").read_bytes())
    scenario["settings"]["last_turn"] = 3
    scenario["events"] = []
    path = tmp_path / "short.json"
    path.write_text(json.dumps(scenario))
    return str(path)


@pytest.mark.parametrize("scenario", ["gaul-52", "civil-war-49", "greece-220"])
def test_each_shipped_scenario_is_played_to_its_end(scenario):
    [run] = runs(scenario)
    counts = {"turns", "battles", "engagements", "elements_fled"}
    assert run.keys() == {*counts, "winner", "digest", "sieges"}
    assert run["sieges"].keys() == {"stormed", "surrendered", "abandoned", "lifted", "unfinished"}
    assert all(type(run[key]) is int for key in counts)
    assert 0 < run["battles"] < run["engagements"]
    assert 1 <= run["turns"] <= 12


def test_a_seed_repeats_its_run_and_each_run_takes_the_next_seed(short):
    first, second = runs(short, "--seed", "7", "--runs", "2")
    assert runs(short, "--seed", "8") == [second]
    assert first["digest"] != second["digest"]
    assert {first["winner"], second["winner"]} <= {"rome", "gauls", None}


def test_counting_open_games_adds_two_figures_and_changes_nothing_else(short):
    [plain], [counted] = runs(short), runs(short, "--open-games")
    assert 0 <= counted.pop("open_assaults") <= counted.pop("open_games") <= plain["engagements"]
    assert counted == plain


def test_the_summary_gives_each_sides_wins(short):
    winners = [run["winner"] for run in runs(short, "--runs", "2")]
    summary = simulate(short, "--runs", "2")
    assert summary.startswith("2 runs, of 3.0 turns on average.")
    assert f"Rome won {winners.count('rome')} " in summary


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["atlantis"], "gaul-52"),
        (["gaul-52", "--runs", "0"], "--runs is 1 to"),
        (["gaul-52", "--runs", "1000000"], "--runs is 1 to"),
        (["gaul-52", "--runs", "many"], "invalid int value"),
        (["gaul-52", "--seed", "1.5"], "invalid int value"),
    ],
)
def test_bad_arguments_are_refused_with_a_message(arguments, message):
    with pytest.raises(CommandError, match=message):
        simulate(*arguments)


@pytest.mark.parametrize("contents", [b"", b"{", b"[]", b'{"version": 1}', b"\xff\x00\xfe"])
def test_a_file_that_is_no_scenario_is_refused_with_a_message(tmp_path, contents):
    (tmp_path / "bad.json").write_bytes(contents)
    with pytest.raises(CommandError, match=r"\w+ \w+"):
        simulate(str(tmp_path / "bad.json"))


def test_another_process_prints_the_same_runs_alone_on_standard_output(short, tmp_path):
    """Its strings hash differently, so this also shows that no set's order decides anything."""
    home = tmp_path / "home"
    environment = os.environ | {"PRAETORIUM_HOME": str(home), "PYTHONHASHSEED": "12345"}
    environment.pop("DJANGO_SETTINGS_MODULE", None)
    done = subprocess.run(
        [sys.executable, MANAGE, "simulate", short, "--json"],
        env=environment,
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(done.stdout) == {"runs": runs(short)}
    assert "1/1" in done.stderr
    assert not list(home.glob("*.sqlite*"))
