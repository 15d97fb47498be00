import pytest
from msgspec.structs import replace

from service.game import AlreadyStarted, InvalidSetup, NotStarted
from service.tournament import (
    Cancel,
    Create,
    CutShort,
    Enter,
    MoveOn,
    Open,
    Pairing,
    Score,
    Start,
    TooFewPlayers,
    Tournament,
    TournamentFull,
    TournamentOver,
    Withdraw,
    data_of,
    decide,
    due_at,
    event_from,
    evolve,
    standings,
)
from service.tournament.clock import LONGEST_WAIT
from service.tournament.entering import MAX_ENTRIES_PER_PLAYER
from service.tournament.events import Ended, Paired
from tests.tournaments.on_paper import (
    BOTH_AWAY,
    DRAWN,
    FIRST_WINS,
    OPTIONS,
    SECOND_WINS,
    after,
    moved_on,
    played_out,
    scored,
    started,
    waiting,
)


def order_after(players, *rounds):
    """The standings after rounds given as `{"01": FIRST_WINS}`, for p0 leading against p1."""
    tournament = waiting(players, len(rounds))
    for number, results in enumerate(rounds, start=1):
        pairings = tuple(Pairing(pair, (f"p{pair[0]}", f"p{pair[1]}"), 0) for pair in results)
        tournament = evolve(tournament, Paired(number, pairings), 0)
        tournament = after(tournament, *(Score(*result) for result in results.items()))
    return "".join(standing.player_id[1] for standing in standings(tournament))


def test_a_tie_goes_to_whoever_had_the_stronger_opponents():
    # 1 to 4 have a point each. 1's opponents have three points between them, and 2's have one.
    first = {"01": FIRST_WINS, "23": SECOND_WINS, "45": FIRST_WINS}
    second = {"04": FIRST_WINS, "31": SECOND_WINS, "52": SECOND_WINS}
    assert order_after(6, first, second) == "013425"


def test_then_to_whoever_beat_the_stronger_opponents():
    # All play all. 0 and 3 have two points, but 3 beat 0. 1 and 2 have one, but 2 beat 3.
    first = {"01": FIRST_WINS, "23": FIRST_WINS}
    second = {"02": FIRST_WINS, "31": FIRST_WINS}
    third = {"30": FIRST_WINS, "21": SECOND_WINS}
    assert order_after(4, first, second, third) == "3021"


def test_then_to_whoever_led_less_and_last_to_whoever_joined_first():
    assert order_after(4, {"01": DRAWN, "23": DRAWN}) == "1302"


def test_the_winner_is_first_in_the_standings_after_the_last_round():
    def lower_number_wins(pairing):
        return FIRST_WINS if pairing.player_ids[0] < pairing.player_ids[1] else SECOND_WINS

    tournament = played_out(started(8, rounds=3), lower_number_wins)
    first = standings(tournament)[0]
    assert (len(tournament.rounds), first.half_points) == (3, 6)
    assert tournament.result == Ended("p0", "completed")
    assert due_at(tournament) is None


def test_nobody_wins_a_tournament_to_which_nobody_came():
    assert played_out(started(4), lambda _: BOTH_AWAY).result == Ended(None, "completed")


def test_a_round_is_not_followed_until_every_game_is_scored():
    tournament = started(4)
    tournament = after(tournament, Score(tournament.round.pairings[0].game_id, FIRST_WINS))
    assert decide(tournament, MoveOn(), now=10**12) == []


def test_every_step_of_the_server_can_be_repeated():
    first = started(4)
    game_id = first.round.pairings[0].game_id
    for tournament in (scored(first), moved_on(scored(first))):
        assert after(tournament, Open(1), Score(game_id, SECOND_WINS)) == tournament


def test_a_round_is_not_shown_until_its_games_exist():
    paired = after(waiting(4), Start())
    assert (paired.status, paired.opened_rounds) == ("waiting", ())
    assert after(paired, Open(1)).status == "playing"


def test_cutting_a_round_short_twice_stops_one_round():
    stopped = after(started(4), CutShort(1))
    assert stopped.round.stopped
    for tournament in (stopped, moved_on(scored(stopped)), played_out(stopped)):
        assert decide(tournament, CutShort(1), 0) == []
    with pytest.raises(NotStarted):
        decide(stopped, CutShort(2), 0)


def test_a_latecomer_plays_from_the_next_round_until_the_last_has_begun():
    last = moved_on(scored(after(started(3, rounds=2), Enter("late"))))
    assert any("late" in pairing.player_ids for pairing in last.round.pairings)
    assert decide(last, Enter("late"), 0) == []
    with pytest.raises(AlreadyStarted):
        decide(last, Enter("later"), 0)


def test_a_leaver_keeps_their_points_unless_they_never_had_a_table():
    assert list(after(waiting(3), Withdraw("p0")).entrants) == ["p1", "p2"]
    tournament = scored(started(4))
    assert standings(after(tournament, Withdraw("p0"))) == standings(tournament)


def test_a_tournament_ends_early_when_one_player_is_left():
    tournament = moved_on(scored(after(started(2, rounds=5), Withdraw("p0"))))
    assert (len(tournament.rounds), tournament.result.reason) == (1, "completed")


def test_a_tournament_is_for_2_to_256_players():
    with pytest.raises(TooFewPlayers):
        started(1)
    with pytest.raises(TournamentFull):
        after(waiting(256), Enter("one more"))
    with pytest.raises(InvalidSetup):
        waiting(257)


def test_one_who_keeps_coming_and_going_locks_out_nobody_else():
    tournament = after(
        waiting(0), *[Enter("restless"), Withdraw("restless")] * MAX_ENTRIES_PER_PLAYER
    )
    with pytest.raises(TournamentFull):
        after(tournament, Enter("restless"))
    assert after(tournament, Enter("calm")).players_in == ["calm"]


def test_a_tournament_that_nobody_starts_is_abandoned_after_a_week():
    tournament = waiting(4)
    assert due_at(tournament) == LONGEST_WAIT
    assert decide(tournament, MoveOn(), LONGEST_WAIT - 1) == []
    assert decide(tournament, MoveOn(), LONGEST_WAIT) == [Ended(None, "abandoned")]


@pytest.mark.parametrize("command", [Enter("p9"), Withdraw("p0"), Start(), Cancel(), MoveOn()])
def test_nothing_follows_the_end(command):
    with pytest.raises(TournamentOver):
        decide(after(started(2), Cancel()), command, 0)


@pytest.mark.parametrize(
    "option", [{"visibility": "public"}, {"start": "when_full"}, {"first_leader": "random"}]
)
def test_options_that_a_tournament_cannot_honour_are_refused(option):
    with pytest.raises(InvalidSetup) as refused:
        after(Tournament(), Create("t", "portal", 1, 3, replace(OPTIONS, **option)))
    assert refused.value.field == f"options.{next(iter(option))}"


def test_every_event_survives_being_written_down():
    tournament, events = Tournament(), []
    create = Create("t", "portal", 1, 1, OPTIONS, player_ids=("p0", "p1"))
    for command in (create, Start(), Open(1), CutShort(1), Withdraw("p0"), None, MoveOn()):
        command = command or Score(tournament.round.pairings[0].game_id, DRAWN)
        events += decide(tournament, command, 0)
        tournament = after(tournament, command)
    assert len({event.type for event in events}) == 8
    assert [event_from(event.type, data_of(event)) for event in events] == events
