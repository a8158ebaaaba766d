from concurrent.futures import ThreadPoolExecutor

import pytest

from puzzlehall.workers import Busy, has_priority
from puzzlehall.workers.slots import Slots
from tests.processes import eventually


def test_priority_goes_first_and_has_a_queue_of_its_own():
    slots, served = Slots(["worker"], reserved=0, queue=2), []

    def borrow(name):
        has_priority.set(name == "pupil")
        with slots.borrow(60):
            served.append(name)

    with ThreadPoolExecutor(3) as threads, slots.borrow(0):
        for count, name in enumerate(["first", "second", "pupil"], start=1):
            threads.submit(borrow, name)
            eventually(lambda count=count: sum(map(len, slots._waiting.values())) == count)
        with pytest.raises(Busy), slots.borrow(60):
            pass
    assert served == ["pupil", "first", "second"]
