import hmac

import rfc8785

from service import game as g
from service.game.table import chained
from tests.audit.exports import entries_of
from tests.game.chance import chance_games
from tests.game.tables import START, Table, deal, seed_of


def assert_hashed_in_rfc_8785_form(seed, previous, entries):
    for entry in entries:
        unhashed = {
            name: value
            for name, value in entry.document(g.data_of(entry.event)).items()
            if name != "hash"
        }
        covered = previous.encode() + rfc8785.dumps(unhashed)
        previous = hmac.digest(seed.key("chain"), covered, "sha256").hex()
        assert entry.hash == previous


def test_every_event_is_hashed_in_its_rfc_8785_form():
    for table in chance_games():
        assert_hashed_in_rfc_8785_form(
            table.game.seed, f"rami/1/{table.game.id}", entries_of(table)
        )


def test_so_is_every_character_that_an_id_could_hold():
    characters = "".join(map(chr, [*range(0xD800), *range(0xE000, 0x110000)]))
    entries = chained(seed_of(0), "", 0, [g.Joined(0, characters, None)], START)
    assert_hashed_in_rfc_8785_form(seed_of(0), "", entries)


def test_a_hash_covers_the_cards_that_a_viewer_is_not_shown():
    one, other = (entries_of(Table.dealt(deal("1 5 9", hand)))[-1] for hand in ("2 6 10", "2 6 11"))
    seen = [entry.document(g.data_seen_by(entry.event, 0)) for entry in (one, other)]
    assert seen[0]["data"] == seen[1]["data"]
    assert seen[0]["hash"] != seen[1]["hash"]
