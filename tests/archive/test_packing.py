import base64

import pytest

from service.archive.packing import GAMES
from service.audit.verify import verify_log
from service.eventsourcing.errors import UnreadableLog

#: A row as schema 1 wrote it. It must open in every later release, so it is never made again.
ID, LAST_HASH = (
    "023d892e6fcde01939b0",
    "75dcdf1911e6f445e8f91a9dd6eb9063854db7dad87ca431a5979ccd6558c984",
)
PACKED = base64.b64decode(
    "eLtyQmJJ1dRLTsQwDADQq6A5Qfy3z8IqXyEhNBIbrk/otDDtFLFmkUUlx0lcPz+DhQVjMDDSfc8mpOaBXUdtPUFQlPR/"
    "+ng+arQxaCBoQ+HRR0glYoAIJHTO3SRznc92TaSae4yCUmEoazk6EIeMWBBbl8SGTNSw88zbvGhxEptftRFgRKJcobFI"
    "WEbGeRE4OEo9lYHVOPKsLHlnSwdbL9e3/nF9f32im7LtP5H6Xhwo9nmtmpRqESvYiv+077pNkjLei7x4CMmsTfOcs1Qe"
    "gr9u2+uU1eCE9kUSvykuKi4LwsUgLdRWrHPZ5lVXs3uE25lGKqd6bhLWMMUwOqrwg4otVpH4VJ3fpzQyt6MXPPdijuon"
    "WnmXMBTSw2zhhzKvcX8Nmn3049D5BIxABnQ="
)


def test_a_row_from_schema_1_unpacks_to_a_log_that_verifies():
    header, entries = GAMES.unpack(ID, PACKED, LAST_HASH)

    assert (header.reference, len(entries)) == ("homework 3", 12)
    assert verify_log(ID, header.seed, entries) is None
    assert GAMES.unpack(ID, GAMES.pack(header, entries), LAST_HASH) == (header, entries)


def test_a_row_that_is_cut_short_or_has_any_byte_changed_is_refused():
    for at, byte in enumerate(PACKED):
        for damaged in (PACKED[:at], PACKED[:at] + bytes([byte ^ 0xFF]) + PACKED[at + 1 :]):
            with pytest.raises(UnreadableLog):
                GAMES.unpack(ID, damaged, LAST_HASH)


def test_a_row_is_refused_under_another_games_id():
    with pytest.raises(UnreadableLog):
        GAMES.unpack("0" * 20, PACKED, LAST_HASH)
