from datetime import date

import pytest
from django.forms import ValidationError

from campaign.pages.organise.meeting_dates import DatesField

pytestmark = pytest.mark.time_machine("2026-12-25")
BOTH = (date(2027, 1, 13), date(2027, 2, 17))


@pytest.mark.parametrize(
    "typed",
    [
        "13 January\n17 February",
        "17 feb 2027; 13 JAN 2027",
        "2027-01-13, 2027-02-17",
        "Wednesday, 13th January\r\n\r\nWed, 17th Feb",
        "January 13, 2027\nFebruary 17, 2027",
        "13/1/2027\n17.02.27",
        "1/13/2027\n2/17/2027\n13 January",
    ],
)
def test_dates_are_read_however_they_are_spelt(typed):
    assert DatesField().clean(typed) == BOTH


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3/2/2027", "could be 3 February or 2 March"),
        ("Tuesday 13 January", "is a Wednesday in 2027"),
        ("January", "is not a date"),
        ("30 February", "is not a date"),
        ("13 January 2072", "reads as the year 2072"),
    ],
)
def test_a_doubtful_date_is_refused_with_the_cause(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        DatesField().clean(typed)
