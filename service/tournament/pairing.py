"""Swiss pairing: what makes one table better than another, and who leads at each."""

from collections.abc import Mapping, Sequence

from service import ids
from service.tournament.events import Pairing
from service.tournament.matching import Pair, cheapest_pairs
from service.tournament.records import BOT, Record, records_of
from service.tournament.state import Tournament

# What each fault of a table costs. One of a kind outweighs a whole round of the kinds below it.
_BOT_TO_A_LEADER = 10**30
_BOT_OUT_OF_TURN = 10**27
_THIRD_RUNNING = 10**21
_REPEAT = 10**15
_UNBEATEN_KEPT_APART = 10**12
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

    field = sorted(tournament.players_to_pair, key=place)
    if len(field) % 2:
        field.append(BOT)
    if number == 1:
        # Every table is as good as any other, so the lot decides alone.
        pairs = list(zip(field[::2], field[1::2], strict=True))
    else:
        pairs = _best_pairs(field, records, is_last=number == tournament.round_count)
    # A round that takes the place of a dropped one has games of its own.
    name = f"{tournament.id} {number} {len(tournament.dropped)}"
    return tuple(_seat(name, pair, records) for pair in pairs)


def _best_pairs(field: Sequence[str], records: Mapping[str, Record], is_last: bool) -> list[Pair]:
    players = [records[player_id] for player_id in field if player_id != BOT]
    highest_score, lowest_score = players[0].half_points, players[-1].half_points
    # The last round decides who wins, so nobody who is ahead is spared a real opponent in it.
    barred = highest_score if is_last and highest_score > lowest_score else None
    next_for_the_bot = min(_turn_with_the_bot(p) for p in players if p.half_points != barred)

    def cost(one: str, other: str) -> int:
        record = records[one]
        if other != BOT:
            return _cost_of_a_table(record, records[other], other, is_last)
        return (
            _BOT_TO_A_LEADER * (record.half_points == barred)
            + _BOT_OUT_OF_TURN * (_turn_with_the_bot(record) > next_for_the_bot)
            + _UNBEATEN_KEPT_APART * record.has_won_all
            + _SCORE_GAP * (record.half_points - lowest_score) ** 2
        )

    return cheapest_pairs(field, cost, too_costly=_REPEAT, look_ahead=not is_last)


def _turn_with_the_bot(record: Record) -> tuple[int, bool]:
    return record.meetings[BOT], record.last_opponent == BOT


def _cost_of_a_table(one: Record, other: Record, other_id: str, is_last: bool) -> int:
    leader, follower = sorted((one, other), key=_claim_to_lead, reverse=True)
    imbalance = max(abs(leader.lead_balance + 1), abs(follower.lead_balance - 1))
    third_running = _running(leader) == 1 or _running(follower) == -1
    same_again = (leader.leads[-1:] == [1]) + (follower.leads[-1:] == [-1])
    return (
        (_UNEVEN_LEAD if is_last else _THIRD_RUNNING) * third_running
        + _REPEAT * (one.meetings[other_id] ** 2 + (one.last_opponent == other_id))
        + _UNBEATEN_KEPT_APART * (one.has_won_all != other.has_won_all)
        + _LOPSIDED_LEAD * (imbalance > MAX_LEAD_BALANCE)
        + _SCORE_GAP * (one.half_points - other.half_points) ** 2
        + _UNEVEN_LEAD * (imbalance + same_again)
    )


def _running(record: Record) -> int:
    """1 if they led their last two games, -1 if they followed in both, and otherwise 0."""
    return int(sum(record.leads[-2:]) / 2)


def _claim_to_lead(record: Record) -> tuple[int, int, int]:
    """Of two players, the one with the greater claim leads."""
    return -_running(record), -record.lead_balance, -sum(record.leads[-1:])


def _seat(round_name: str, pair: Pair, records: Mapping[str, Record]) -> Pairing:
    ahead, behind = pair
    player_ids: tuple[str, ...]
    if behind == BOT:
        player_ids, leader = (
            (ahead,),
            int(_claim_to_lead(records[ahead]) < _claim_to_lead(Record())),
        )
    else:
        # Between two equal claims, the advantage goes to the one who is behind.
        by_claim = sorted((behind, ahead), key=lambda id: _claim_to_lead(records[id]), reverse=True)
        player_ids, leader = tuple(by_claim), 0
    # The id follows from the table, so making a round's games twice makes each of them once.
    game_id = ids.digest(f"tournament {round_name} {' '.join(player_ids)}")[: ids.ID_LENGTH]
    return Pairing(game_id, player_ids, leader)
