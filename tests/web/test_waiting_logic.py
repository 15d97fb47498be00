"""What the page derives from Games, before the deal and between tables. One run of `node` each."""

from tests.web.in_node import in_node

READY = {"start": "when_ready"}


def ask(module, function, cases):
    """The function's answer to each case's arguments."""
    script = f"""
        const {{ {function}: answer }} = await load("game/{module}");
        const revive = (key, value) => (key === "visited" ? new Map(Object.entries(value)) : value);
        const cases = Object.entries(JSON.parse(JSON.stringify(given), revive));
        return Object.fromEntries(cases.map(([name, facts]) => [name, answer(...facts)]));
    """
    return in_node(script, cases)


def test_a_result_offers_only_a_rematch_that_the_child_can_still_join(rami):
    lea, tom, zoe = (rami.guest() for _ in range(3))
    game = zoe.accept(tom.accept(lea.create(players=3, options={"visibility": "public"})))
    assert tom.move(game, "resign").ok
    assert zoe.move(game, "resign").ok
    cases = {}

    def note(name, player, rematch=None, **state):
        seen = {"game": player.game(game), "rematch": rematch and player.game(rematch)}
        cases[name] = [{"mayAsk": True, **seen, **state}]

    note("nobody has asked", zoe)
    note("the portal forbids it", zoe, mayAsk=False)
    rematch = lea.move(game, "rematch").ok
    note("it is out of sight", zoe)
    note("asked", zoe, rematch)
    assert tom.move(game, "rematch").ok
    rami.work(after=60)
    note("missed the check", zoe, rematch)
    note("declined", zoe, rematch, hasDeclined=True)
    assert tom.get("/v1/players/me").ok
    assert lea.move(rematch, "start").ok["status"] == "playing"
    note("dealt without her", zoe, rematch)
    note("dealt with him", tom, rematch)
    assert tom.move(rematch, "resign").ok
    assert lea.move(rematch, "resign").ok
    note("over", tom, rematch)

    offers = ask("before-the-deal.js", "offerOf", cases)

    assert {name: (it["step"], len(it["keen"])) for name, it in offers.items()} == {
        "nobody has asked": ("ask", 0),
        "the portal forbids it": (None, 0),
        "it is out of sight": (None, 0),
        "asked": ("answer", 1),
        "missed the check": ("answer", 2),
        "declined": (None, 0),
        "dealt without her": (None, 0),
        "dealt with him": ("join", 0),
        "over": (None, 0),
    }


def test_a_child_is_called_only_to_a_table_that_needs_them(rami):
    child, friend = rami.guest(), rami.guest()
    timed, untimed = (child.create(bots=["easy"], options={"turn_seconds": s}) for s in (60, 0))
    my_turn = child.game(friend.accept(child.create()))
    their_turn = child.accept(friend.create())
    full = child.game(friend.accept(child.create(options=READY)))
    ended = child.accept(friend.create())
    assert friend.move(ended, "resign").ok
    rematch, ended = child.game(friend.move(ended, "rematch").ok), child.game(ended)
    forgotten = child.create()
    rami.clock.advance(1)
    child.create(bots=["easy"])
    held_back = child.game(friend.accept(forgotten))

    def case(game, shown=None, **now):
        tables = [game, shown] if shown else [game]
        return [game, {"tables": tables, "shown": shown, "visited": {}, **now}]

    expected = {
        "my turn": (case(my_turn), "turn"),
        "my turn, from another table": (case(my_turn, untimed), "turn"),
        "untimed robots": (case(untimed), None),
        "timed robots": (case(timed), "turn"),
        "timed robots, left for a new table": (case(timed, untimed), None),
        "dealt unseen": (case(their_turn), "started"),
        "dealt and seen": (case(their_turn, visited={their_turn["id"]: "playing"}), None),
        "full, and the page says ready": (case(full), None),
        "full, and the page is hidden": (case(full, isHidden=True), "full"),
        "full, while playing": (case(full, their_turn), "full"),
        "held back with no ready check": (case(held_back, their_turn), "full"),
        "a rematch": (case(rematch), "rematch"),
        "a rematch that the result offers": (case(rematch, ended), None),
    }

    reasons = ask("my-seats.js", "reasonToCall", {name: it[0] for name, it in expected.items()})

    assert reasons == {name: it[1] for name, it in expected.items()}
