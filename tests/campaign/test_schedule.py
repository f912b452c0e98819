from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from campaign.schedule import Meetings, Weekly, WeeklyHour

LONDON = ZoneInfo("Europe/London")
SUNDAY = 6


def london(text):
    return datetime.fromisoformat(text).replace(tzinfo=LONDON)


def test_c3_orders_close_on_sunday_and_results_on_the_thursday_after():
    orders = Weekly().orders_close(london("2027-01-05 12:00"), LONDON)

    assert orders == london("2027-01-10 20:00")
    assert Weekly().results_close(orders, LONDON) == london("2027-01-14 23:00")


def test_the_hour_stays_put_across_a_clock_change():
    before = london("2027-10-24 20:00")

    after = Weekly().orders_close(before, LONDON)

    assert after == london("2027-10-31 20:00")
    assert after - before.astimezone(UTC) == timedelta(days=7, hours=1)


def test_a_skipped_time_falls_an_hour_later():
    schedule = Weekly(orders=WeeklyHour(SUNDAY, time(1, 30)))

    assert schedule.orders_close(london("2027-03-23 12:00"), LONDON) == london("2027-03-28 02:30")


def test_a_repeated_time_means_the_first_of_the_two():
    schedule = Weekly(orders=WeeklyHour(SUNDAY, time(1, 30)))

    closes = schedule.orders_close(london("2027-10-26 12:00"), LONDON)

    assert closes == datetime(2027, 10, 31, 0, 30, tzinfo=UTC)


def test_the_usual_hour_returns_after_an_extension():
    extended_to = london("2027-01-11 09:15")

    assert Weekly().results_close(extended_to, LONDON) == london("2027-01-14 23:00")


def test_c3_a_phase_that_opens_just_before_its_hour_runs_to_the_next_week():
    assert Weekly().orders_close(london("2027-01-10 19:00"), LONDON) == london("2027-01-17 20:00")


def test_c3_orders_close_before_a_meeting_and_results_the_day_after_it():
    schedule = Meetings(dates=(date(2027, 2, 10), date(2027, 1, 13)))

    orders = schedule.orders_close(london("2027-01-01 12:00"), LONDON)
    results = schedule.results_close(orders, LONDON)

    assert (orders, results) == (london("2027-01-10 20:00"), london("2027-01-14 23:00"))
    assert schedule.orders_close(results, LONDON) == london("2027-02-07 20:00")


def test_c3_there_is_no_deadline_once_the_meetings_run_out():
    schedule = Meetings(dates=(date(2027, 1, 13),))

    assert schedule.orders_close(london("2027-01-14 23:00"), LONDON) is None


def test_games_drawn_on_a_meetings_night_are_for_the_next_meeting():
    schedule = Meetings(dates=(date(2027, 1, 13), date(2027, 2, 10)))

    assert schedule.results_close(london("2027-01-13 09:00"), LONDON) == london("2027-01-14 23:00")
    assert schedule.results_close(london("2027-01-13 22:30"), LONDON) == london("2027-02-11 23:00")


def test_orders_that_close_on_the_day_are_for_that_days_meeting():
    schedule = Meetings(dates=(date(2027, 1, 13),), days_before=0, orders_hour=time(18))

    assert schedule.results_close(london("2027-01-13 18:01"), LONDON) == london("2027-01-14 23:00")
