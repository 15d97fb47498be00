from collections import Counter

from workers.fair_queue import FairQueue


def filled(*pushes):
    queue = FairQueue()
    for owner, cost, count in pushes:
        for _ in range(count):
            queue.push(owner, cost, owner)
    return queue


def test_one_owners_items_keep_their_order():
    queue = FairQueue()
    for item, cost in enumerate([5, 1, 3]):
        queue.push("Léa", cost, item)

    assert [queue.pop() for _ in range(len(queue))] == [0, 1, 2]


def test_a_newcomer_overtakes_a_flood_however_long_it_has_run():
    queue = filled(("flood", 2, 500))
    for _ in range(200):
        queue.pop()

    queue.push("Léa", 2, "Léa")

    assert queue.pop() == "Léa"


def test_owners_get_equal_time_and_not_equal_turns():
    queue = filled(("dear", 10, 500), ("cheap", 1, 500))

    assert Counter(queue.pop() for _ in range(110)) == {"dear": 10, "cheap": 100}


def test_a_cheap_item_overtakes_the_dear_ones_of_many_owners():
    queue = filled(*((owner, 10, 1) for owner in range(300)))
    queue.pop()

    queue.push("Léa", 1, "Léa")

    assert queue.pop() == "Léa"


def test_owners_who_come_straight_back_do_not_starve_one_who_waits():
    queue, served = filled(("patient", 1, 50), ("Léa", 1, 1), ("Tom", 1, 1)), Counter()

    for _ in range(90):
        served[owner := queue.pop()] += 1
        if owner != "patient":
            queue.push(owner, 1, owner)

    assert served == {"patient": 30, "Léa": 30, "Tom": 30}


def test_owners_who_have_gone_are_forgotten():
    queue = filled(("flood", 1, 2))

    for visitor in range(5000):
        queue.push("flood", 1, "flood")
        queue.push(visitor, 1, visitor)
        queue.pop(), queue.pop()

    assert len(queue._busy_until) < 1100
