from datetime import UTC, datetime, timedelta

from puzzlehall.blanks.review import Meeting, due_times

START = datetime(2026, 1, 1, tzinfo=UTC)


def test_only_a_missed_symbol_comes_back():
    assert list(due_times([Meeting("Map", START, True), Meeting("Fold", START, False)])) == ["Fold"]


def test_each_recall_lengthens_the_wait_and_a_miss_shortens_it():
    meetings, waits = [Meeting("Map", START, False)], []
    for recalled in (True, True, True, True, False, True):
        due = due_times(meetings)["Map"]
        waits.append(due - meetings[-1].at)
        meetings.append(Meeting("Map", due, recalled))
    assert waits[:5] == sorted(set(waits[:5]))
    assert waits[5] < timedelta(hours=1) < timedelta(days=2) < waits[4]
