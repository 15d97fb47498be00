import pytest
from click.testing import CliRunner

from benchmarks.arena.__main__ import main
from benchmarks.arena.match import PLAYERS, Match, Outcome
from benchmarks.arena.report import interval, row
from service.bots.normal import Normal


def run(arguments):
    return CliRunner().invoke(main, arguments.split())


def rates(seed):
    """The rows, less their last column, which is a time."""
    lines = run(f"--bot easy --against neighbour --rounds 10 --seed {seed}").stdout.splitlines()
    return [line.split("|")[1:-2] for line in lines[2:]]


def test_a_seed_gives_the_same_six_rows_and_another_seed_gives_others():
    rows = rates(seed=1)
    assert len(rows) == 6
    assert rows == rates(seed=1) != rates(seed=2)


def test_progress_is_kept_apart_from_the_table():
    result = run("--bot normal --level 1 --players 2 --rounds 20")
    assert "20 of 20 rounds" in result.stderr
    assert all(line.startswith("|") for line in result.stdout.splitlines())


def test_a_table_that_the_rules_do_not_allow_is_refused():
    result = run("--level 1 --players 4")
    assert result.exit_code == 2
    assert "Level 1 is not played by 4 players." in result.stderr


def test_the_bot_takes_each_seat_in_turn(monkeypatch):
    seats = []

    class Watched(Normal):
        def choose_pile(self, sight):
            seats.append(sight.own.seat)
            return super().choose_pile(sight)

    monkeypatch.setitem(PLAYERS, "watched", Watched)
    rounds = Match("watched", "normal", level=2, players=4).play(5, seed=0)
    assert [seats[-1] for _ in rounds] == [0, 1, 2, 3, 0]


def test_a_stalemate_counts_as_a_round_not_won():
    outcomes = [Outcome("won", [0.001]), Outcome("stalemate", [0.004])]
    assert row(Match("hard", "easy", 1, 2), outcomes) == (
        "| hard | easy | 1 | 2 | 2 | 50.0 (9.5 to 90.5) | 50.0 (9.5 to 90.5) | 4.00 |"
    )


@pytest.mark.parametrize(
    ("count", "rounds", "expected"), [(50, 100, (0.4038, 0.5962)), (0, 100, (0, 0.0370))]
)
def test_intervals_are_wilsons(count, rounds, expected):
    assert interval(count, rounds) == pytest.approx(expected, abs=1e-4)
