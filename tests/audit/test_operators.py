"""Four dishonest operators, who hold the real signing key. Each game of theirs is legal."""

from functools import cache
from itertools import islice

import pytest
from msgspec.structs import replace

from benchmarks.arena.operators import Portal
from service import game as g
from service.application.operations.rebuild import rebuild
from service.bots.turn import neutral_turn
from service.store import keys
from tests.audit.bundles import Books
from tests.audit.exports import KEYRING, export_of, make_export
from tests.audit.portal_games import bundle_text, drop_log, drop_the_feed, ended_game
from tests.audit.test_bot_replay import honest, peeking, play_out, table_with
from tests.cli.auditor import Auditor


@pytest.mark.parametrize(("bots", "status"), [(honest, 0), (peeking, 1)])
def test_one_whose_bot_sees_the_hand_is_caught_by_replaying_the_bots(tmp_path, bots, status):
    tables = (play_out(table_with("normal", level=2, seed=seed), bots) for seed in range(6))
    month, audit = Books(map(export_of, tables)).bundle(), Auditor(tmp_path)
    judged = audit(month)
    assert judged.status == status
    assert ("This is not the move of the normal bot" in judged.text) == bool(status)
    unchecked = audit(month, options=["--no-bots"])
    assert unchecked.status == 0
    assert "Not checked: the bots in 6 games (--no-bots)" in unchecked.last_line


def of_a_later_release(seed):
    table = play_out(table_with("normal", level=2, seed=seed, start="when_ready"), peeking)
    (created, at), *rest = table.log
    table.log = [(replace(created, bots_version=2), at), *rest]
    return export_of(table)


def test_one_who_claims_later_bots_does_not_pass(tmp_path):
    exports, audit = [of_a_later_release(seed) for seed in range(3)], Auditor(tmp_path)
    month = Books(exports).bundle()
    judged = audit(month, options=["--report", tmp_path / "r.html"])
    assert judged.status == 2
    assert "Not checked: the bots in 3 games (upgrade Rami)" in judged.last_line
    assert "the bots in 3 games (upgrade Rami)" in (tmp_path / "r.html").read_text()
    status, text = audit(exports[0])
    assert (status, "not covered. The game follows the rules, but its bots" in text) == (2, True)
    assert audit(month, options=["--no-bots"]).status == 0
    month[1]["export"] = exports[1]
    assert audit(month).status == 1


def test_neutral_moves_pass_but_are_named(tmp_path):
    tables = (play_out(table_with("normal", level=2, seed=seed), neutral) for seed in range(2))
    judged = Auditor(tmp_path)(Books(map(export_of, tables)).bundle())
    assert (judged.status, "Not checked: some bot turns in 2 games" in judged.last_line) == (
        0,
        True,
    )


def neutral(table):
    return neutral_turn(table.game)


@cache
def month_of(server):
    played = islice(getattr(Portal(), server)("march"), 200)
    return [make_export(log[0].event.game_id, seed, log, KEYRING) for seed, log in played]


@pytest.mark.parametrize(
    ("server", "status", "finding"),
    [
        ("honest_games", 0, "look like chance"),
        ("games_tried_until_the_bot_won", 3, "are UNLIKELY TO BE CHANCE"),
    ],
)
def test_one_who_tries_seeds_until_the_bot_wins_is_caught_by_the_luck_of_a_bundle(
    tmp_path, server, status, finding
):
    # The first games are given twice, and count once.
    judged = Auditor(tmp_path)(*month_of(server)[:5], Books(month_of(server)).bundle())
    assert judged.status == status
    assert f"The deals of 200 games {finding}." in judged.last_line


def test_unlikely_luck_outranks_an_unreadable_file_but_not_a_fault(tmp_path):
    exports, audit = month_of("games_tried_until_the_bot_won"), Auditor(tmp_path)
    month = Books(exports).bundle()
    judged = audit(month, "", options=["--json", "--no-bots"])
    assert (judged.status, "UNLIKELY TO BE CHANCE" in judged.remarks) == (3, True)
    assert audit(month, {**exports[0], "game_id": "other"}, options=["--no-bots"]).status == 1


def test_the_luck_of_loose_files_is_tested_only_for_a_report(tmp_path):
    lost, audit = month_of("games_tried_until_the_bot_won"), Auditor(tmp_path)
    judged = audit(*lost, Books().bundle(), options=["--no-bots"])
    assert (judged.status, "the luck in 200 games (outside a bundle" in judged.text) == (0, True)
    assert audit(*lost, options=["--no-bots", "--report", tmp_path / "r.html"]).status == 3
    assert "The deals do not look like chance" in (tmp_path / "r.html").read_text()


class Operator:
    """Runs the real server, and reaches into its Redis."""

    def __init__(self, rami, folder):
        self.rami, self.portal = rami, rami.portal()
        self.games = [ended_game(rami, self.portal) for _ in range(3)]
        self.kept = self.portal.get("/v1/ledger/checkpoint").ok
        self.auditor = Auditor(folder, rami.client.get("/v1/signing-keys").ok)

    def export(self, game_id):
        return self.portal.via(self.rami.another().client).get(f"/v1/games/{game_id}/export").ok

    def play_again(self, game_id):
        """The log is cut back to its deal, and this time it is cancelled."""
        rows = self.rami.redis.xrange(keys.log(game_id))
        drop_log(self.rami, game_id)
        for entry_id, fields in rows[:4]:
            self.rami.redis.xadd(keys.log(game_id), fields, entry_id)
        self.rami.another().services.tables.change(game_id, lambda table: [g.Cancel()])

    def make_the_ledger_again(self):
        drop_the_feed(self.rami)
        list(rebuild(self.rami.another().services))

    def audited(self, *, kept):
        self.rami.clock.advance(60)
        return self.auditor(bundle_text(self.portal), kept=[self.kept] if kept else [])


@pytest.fixture
def operator(rami, tmp_path):
    return Operator(rami, tmp_path)


def test_one_who_deletes_a_game_is_caught_by_the_ledger_or_else_by_a_checkpoint(rami, operator):
    assert operator.audited(kept=True).status == 0
    drop_log(rami, operator.games[1])
    assert f"NOT SOUND. Game {operator.games[1]} is missing" in operator.audited(kept=False).text

    operator.make_the_ledger_again()
    assert operator.audited(kept=False).status == 0
    assert "NOT SOUND. The ledger has forked: it had 3" in operator.audited(kept=True).text
    ended_game(rami, operator.portal)
    assert "NOT SOUND. The ledger has forked: up to entry 3" in operator.audited(kept=True).text


def test_one_who_plays_a_game_again_is_caught_by_both_exports_the_ledger_or_a_checkpoint(operator):
    first = operator.export(operator.games[1])
    operator.play_again(operator.games[1])
    second = operator.export(operator.games[1])
    assert [export["events"][-1]["data"]["winner"] for export in (first, second)] == [1, None]
    assert (operator.auditor(first).status, operator.auditor(second).status) == (0, 0)
    assert "NOT SOUND. There are two different games" in operator.auditor(first, second).text
    assert "it was changed, or played again" in operator.audited(kept=False).text

    operator.make_the_ledger_again()
    assert operator.audited(kept=False).status == 0
    assert "NOT SOUND. The ledger has forked" in operator.audited(kept=True).text
