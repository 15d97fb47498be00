"""Swiss pairing: what makes one table better than another, and who leads at each."""

from collections.abc import Mapping, Sequence

from service import ids
from service.tournament.events import Pairing
from service.tournament.matching import Pair, cheapest_pairs
from service.tournament.records import BOT, Record, records_of
from service.tournament.state import Tournament

# What each fault of a table costs. One of a kind outweighs a whole round of the kinds below it.
_BOT_OUT_OF_TURN = 10**18
_REPEAT = 10**12
_LOPSIDED_LEAD = 10**9
_SCORE_GAP = 10**3
_UNEVEN_LEAD = 1

#: A lead is lopsided when someone has led, or not led, more than this many games too many.
MAX_LEAD_BALANCE = 2


def pair(tournament: Tournament) -> tuple[Pairing, ...]:
    """The next round's tables, best scores first. The same tournament gives the same tables."""
    number, records = tournament.round.number + 1, records_of(tournament)

    def place(player_id: str) -> tuple[int, str]:
        lot = ids.digest(f"{tournament.id} {number} {player_id}")
        return -records[player_id].half_points, lot

    field = sorted(tournament.players_in, key=place)
    if len(field) % 2:
        field.append(BOT)
    if number == 1:
        # Every table is as good as any other, so the lot decides alone.
        pairs = list(zip(field[::2], field[1::2], strict=True))
    else:
        pairs = _best_pairs(field, records, is_last=number == tournament.setup.round_count)
    return tuple(_seat(f"{tournament.id} {number}", pair, records) for pair in pairs)


def _best_pairs(field: Sequence[str], records: Mapping[str, Record], is_last: bool) -> list[Pair]:
    players = [records[player_id] for player_id in field if player_id != BOT]
    next_for_the_bot = min(map(_turn_with_the_bot, players))
    lowest_score = min(record.half_points for record in players)

    def cost(one: str, other: str) -> int:
        record = records[one]
        if other != BOT:
            return _cost_of_a_table(record, records[other], other)
        out_of_turn = _turn_with_the_bot(record) > next_for_the_bot
        gap = record.half_points - lowest_score
        return _BOT_OUT_OF_TURN * out_of_turn + _SCORE_GAP * gap**2

    return cheapest_pairs(field, cost, too_costly=_REPEAT, look_ahead=not is_last)


def _turn_with_the_bot(record: Record) -> tuple[int, bool]:
    return record.meetings[BOT], record.last_opponent == BOT


def _cost_of_a_table(one: Record, other: Record, other_id: str) -> int:
    # Whoever has led less will lead. These are the two balances after that.
    low, high = sorted((one.lead_balance, other.lead_balance))
    imbalance = max(abs(low + 1), abs(high - 1))
    return (
        _REPEAT * (one.meetings[other_id] ** 2 + (one.last_opponent == other_id))
        + _LOPSIDED_LEAD * (imbalance > MAX_LEAD_BALANCE)
        + _SCORE_GAP * (one.half_points - other.half_points) ** 2
        + _UNEVEN_LEAD * imbalance
    )


def _seat(round_name: str, pair: Pair, records: Mapping[str, Record]) -> Pairing:
    ahead, behind = pair
    player_ids: tuple[str, ...]
    if behind == BOT:
        player_ids, leader = (ahead,), 1 if records[ahead].lead_balance > 0 else 0
    else:
        # Between two who have led as often, the advantage goes to the one who is behind.
        by_leads = sorted((behind, ahead), key=lambda player_id: records[player_id].lead_balance)
        player_ids, leader = tuple(by_leads), 0
    # The id follows from the table, so making a round's games twice makes each of them once.
    game_id = ids.digest(f"tournament {round_name} {' '.join(player_ids)}")[: ids.ID_LENGTH]
    return Pairing(game_id, player_ids, leader)
