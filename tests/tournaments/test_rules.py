import pytest
from msgspec.structs import replace

from service.game import AlreadyStarted, InvalidSetup, NotStarted
from service.tournament import (
    Cancel,
    Create,
    Enter,
    Finish,
    MoveOn,
    NextRound,
    Open,
    Rename,
    Rest,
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
    standings,
)
from service.tournament.clock import LONGEST_WAIT
from service.tournament.entering import MAX_CORRECTIONS, MAX_ENTRIES_PER_PLAYER
from service.tournament.events import EVENT_TYPES, Ended
from tests.tournaments.on_paper import (
    BOTH_AWAY,
    FIRST_WINS,
    OPTIONS,
    SECOND_WINS,
    after,
    moved_on,
    nobody_came,
    played_out,
    scored,
    started,
    waiting,
)


def test_the_winner_is_first_in_the_standings_after_the_last_round():
    def lower_number_wins(pairing):
        return FIRST_WINS if pairing.player_ids[0] < pairing.player_ids[1] else SECOND_WINS

    tournament = played_out(started(8, rounds=3), lower_number_wins)
    first = standings(tournament)[0]
    assert (len(tournament.rounds), first.half_points) == (3, 6)
    assert tournament.result == Ended("p0", "completed", tuple(standings(tournament)))
    assert due_at(tournament) is None


def test_a_round_to_which_nobody_came_is_played_again_when_the_organiser_says():
    second = moved_on(scored(started(5, rounds=2)))
    paused = nobody_came(second)
    assert (paused.paused, paused.round_number, len(paused.rounds)) == (True, 2, 1)
    assert after(paused, MoveOn(), NextRound(1), now=LONGEST_WAIT - 1) == paused
    assert after(paused, MoveOn(), now=LONGEST_WAIT).result.reason == "abandoned"

    again = moved_on(after(paused, NextRound(2), NextRound(2)))

    games = [{pairing.game_id for pairing in t.round.pairings} for t in (second, again)]
    assert (again.paused, again.round.number, games[0] & games[1]) == (False, 2, set())
    assert decide(again, NextRound(2), now=1000) == []  # A slow double tap.
    assert after(again, NextRound(2), now=10_000).round.stopped


def test_a_pause_in_the_first_round_is_no_new_start():
    paused = nobody_came(started(4))
    assert paused.status == "playing"
    with pytest.raises(AlreadyStarted):
        after(paused, Start())
    assert moved_on(after(paused, NextRound(1))).round.number == 1


def test_it_pauses_while_too_few_are_not_resting():
    paused = after(scored(started(2)), Rest("p0"), MoveOn())
    assert (paused.paused, len(paused.rounds)) == (True, 1)
    with pytest.raises(TooFewPlayers):
        after(paused, NextRound(1))
    assert moved_on(after(paused, Rest("p0", False), NextRound(1))).round.number == 2


def test_finishing_counts_the_rounds_that_are_over_and_no_other():
    first = scored(started(4))
    second = moved_on(first)
    half_played = after(second, Score(second.round.pairings[0].game_id, FIRST_WINS))
    for tournament in (first, second, half_played, nobody_came(second)):
        finished = after(tournament, Finish())
        assert (finished.result.reason, finished.round_number) == ("completed", 1)
        assert list(standings(finished)) == standings(first)
    with pytest.raises(NotStarted):
        after(waiting(4), Finish())


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (3, 2), (16, 4), (25, 5), (33, 6)])
def test_the_number_of_rounds_is_fitted_to_the_field_at_the_start(players, rounds):
    assert waiting(players, None).round_count is None
    assert started(players, None).round_count == rounds


def test_renaming_and_resting_cannot_grow_a_log_for_ever():
    with pytest.raises(TournamentFull):
        after(waiting(2), *[Rename("p0")] * (MAX_CORRECTIONS + 1))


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
    stopped = after(started(4), NextRound(1))
    assert stopped.round.stopped
    for tournament in (stopped, moved_on(scored(stopped)), played_out(stopped)):
        assert decide(tournament, NextRound(1), 0) == []
    with pytest.raises(NotStarted):
        decide(stopped, NextRound(2), 0)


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
    assert decide(tournament, MoveOn(), LONGEST_WAIT) == [
        Ended(None, "abandoned", tuple(standings(tournament)))
    ]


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
    create = Create("t", "portal", 1, None, OPTIONS, player_ids=("p0", "p1", "p2"))
    for command in (
        create,
        Rename("p0"),
        Rest("p2"),
        Start(),
        Open(1),
        None,
        MoveOn(),
        NextRound(1),
        MoveOn(),
        Open(1),
        Withdraw("p0"),
        NextRound(1),
        Finish(),
    ):
        command = command or Score(tournament.round.pairings[0].game_id, BOTH_AWAY, (0, 1))
        now = len(events) * 10_000
        events += decide(tournament, command, now)
        tournament = after(tournament, command, now=now)
    assert len({event.type for event in events}) == len(EVENT_TYPES)
    assert [event_from(event.type, data_of(event)) for event in events] == events
