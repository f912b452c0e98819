from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.lists.drafts import Draft, draft_of
from games.lists.export import FORMATS
from games.lists.limits import tidy_name
from games.lists.reader import file_as_text, read_list
from games.lists.services import check_units
from rules.prices import PUBLISHED_PRICES
from rules.reasons import Refusal
from rules.troops import Drill, FieldGrade, FieldType, Grade, Role, Trait, TroopType
from tests.games.lists.test_lines import SAID_IN_FULL

SCRAPS = sorted(
    {word for line in SAID_IN_FULL for word in line.split()} | set('(),;"“”[]@=#\nİ４（')
)
scraps = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=14)
jumbles = st.builds(str.join, st.sampled_from([" ", "", ","]), scraps)
names = st.one_of(jumbles, st.text()).map(lambda text: tidy_name(text[:60]))

SHAPES = (
    "{n} {drill} {type}({grade})",
    "{n} x Guards as {drill} {type} ({grade})",
    "{n}{drill[0]}{type}{grade}",
    "Guards {drill} {type}({grade}) x{n}",
    "Guards {drill} {type} ({grade}) {n} {price} {total}",
    "{n} Guards - {drill} {type}({grade}) @ {price} AP",
    "{n} Guards - {drill_word} {type_word} ({grade_word})",
)


@st.composite
def written_units(draw):
    dbm_class, price = draw(st.sampled_from(sorted(PUBLISHED_PRICES.troops.items())))
    drill, troop_type, grade = dbm_class.rstrip(")").replace("(", " ").split()
    n = draw(st.integers(1, 99))
    text = draw(st.sampled_from(SHAPES)).format(
        **{"n": n, "drill": drill, "type": troop_type, "grade": grade},
        **{"price": price, "total": n * price, "drill_word": Drill(drill).name.lower()},
        **{"type_word": TroopType(troop_type).label, "grade_word": Grade(grade).name.lower()},
    )
    return text, (n, dbm_class, price)


def maybe(options):
    return st.none() | st.sampled_from(options)


@st.composite
def armies(draw):
    units = []
    for command in sorted(draw(st.sets(st.integers(1, 9), min_size=1, max_size=3))):
        for role in (draw(maybe(Role)), None):
            draft = Draft(
                name=draw(names),
                count=str(draw(st.integers(1, 999))),
                command=command,
                role=role,
                type=draw(st.sampled_from([t for t in TroopType if t.fights or not role])),
                grade=draw(st.sampled_from(Grade)),
                drill=draw(st.sampled_from(Drill)),
                field_type=draw(maybe(FieldType)),
                field_grade=draw(maybe(FieldGrade)),
                traits=tuple(draw(st.lists(st.sampled_from(Trait)))),
                price=str(Decimal(draw(st.integers(0, 99900))) / 100),
            )
            units.append(replace(draft.unit(), key=str(len(units) + 1)))
    return tuple(units)


@settings(max_examples=200)
@given(
    st.lists(written_units(), min_size=1, max_size=4),
    st.sampled_from(["\n", "\r\n\r\n", ", ", "; ", " and "]),
    st.sampled_from([str, str.upper, str.lower]),
)
def test_any_class_in_any_shape_and_case_is_read_as_written(written, between, case):
    reading = read_list(case(between.join(text for text, _ in written)))
    found = [(unit.count, unit.dbm_class, unit.price) for unit in reading.units]
    assert found == [expected for _, expected in written]


@settings(max_examples=300)
@given(jumbles)
def test_every_line_of_any_text_is_accounted_for(text):
    reading = read_list(text)
    for line in reading.lines:
        assert line.units or line.meaning or line.assumptions or line.problem
        assert not (line.units and line.problem)
    wordy = [line for line in text.split("\n") if any(each.isalnum() for each in line)]
    assert len(reading.lines) >= len(wordy)
    if reading.units:
        check_units(reading.units)


@given(st.lists(written_units(), min_size=1, max_size=3), jumbles)
def test_an_odd_line_never_changes_the_lines_before_it(written, odd):
    text = "\n".join(each for each, _ in written)
    assert read_list(f"{text}\n{odd}").units[: len(written)] == read_list(text).units


@given(st.binary(max_size=200), st.sampled_from([b"", b"PK\x03\x04", b"count,type\n"]))
def test_any_bytes_are_read_or_refused(data, start):
    with suppress(Refusal):
        assert read_list(file_as_text(start + data)).total_ap >= 0


@pytest.mark.parametrize("extension", FORMATS)
@given(name=names.filter(bool), units=armies())
def test_fault_16_an_export_reads_back_the_same_to_the_last_point(extension, name, units):
    reading = read_list(file_as_text(FORMATS[extension].write(name, units)))
    assert (reading.name, reading.units, reading.unread) == (name, units, ())


@given(armies())
def test_fault_16_opening_a_unit_in_the_builder_does_not_change_it(units):
    assert tuple(replace(draft_of(unit).unit(), key=unit.key) for unit in units) == units
