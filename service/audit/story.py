"""A game told turn by turn, with every hand shown."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from service import game as g
from service.audit.quoting import word
from service.eventsourcing.chain import Entry
from service.times import to_timestamp

_FORFEITS = {
    "resigned": "resigns",
    "timeouts": "forfeits for running out of time",
    "removed": "is removed",
}


def tell(seed: g.Seed, entries: Iterable[Entry[g.Event]]) -> Iterator[str]:
    """The story's lines, each event's under its version. The entries must have been verified."""
    game = g.Game(seed)
    for entry in entries:
        before, game = game, g.evolve(game, entry.event, entry.at)
        if isinstance(entry.event, g.Dealt | g.Ended):
            yield ""
        first, *rest = _lines(entry.event, game)
        yield f"{entry.version:>5}  {first}"
        yield from (f"{'':7}{line}" for line in rest)
        if game.turn and _turn_of(game) != _turn_of(before):
            yield ""
            yield from (f"{'':7}{line}" for line in _table(game, game.turn))


def outcome(ended: g.Ended) -> str:
    match ended.reason, ended.winner:
        case "points", seat:
            return f"seat {seat} wins on points"
        case "forfeit", seat:
            return f"seat {seat} wins by forfeit"
        case "stalemate", None:
            return "nobody wins after three stalemates"
        case "stalemate", seat:
            return f"seat {seat} wins, in the lead after three stalemates"
    return f"{ended.reason}, with no winner"


def _lines(event: g.Event, game: g.Game) -> list[str]:
    match event:
        case g.Created():
            return _created(event, game)
        case g.Joined(seat, player_id, difficulty):
            who = f"Player {word(player_id)}" if player_id else f"A bot ({difficulty})"
            return [f"{who} takes seat {seat}."]
        case g.Readied(seat, entropy):
            return [
                f"Seat {seat} is ready{f', and adds the entropy {entropy}' if entropy else ''}."
            ]
        case g.WentAway(seat):
            return [f"The player in seat {seat} is away, so the deal waits."]
        case g.CameBack(seat):
            return [f"The player in seat {seat} is back."]
        case g.Left(seat, reason="not_ready"):
            return [f"The player in seat {seat} is not ready in time, and gives up the seat."]
        case g.Left(seat):
            return [f"The player in seat {seat} leaves."]
        case g.Dealt(round, leader):
            how = "as scripted" if round <= len(game.deals) else "from the seed"
            if game.practice:
                how += f", to practise `{game.practice}`"
            return [f"Round {round} is dealt, {how}. Seat {leader} leads."]
        case g.Hinted(seat):
            return [f"Seat {seat} asks for a hint."]
        case g.Drew(seat, pile, card):
            source = "stock" if pile == "stock" else "discard pile"
            return [f"Seat {seat} draws {card} from the {source}."]
        case g.Reshuffled(_, stock):
            how = "shuffled" if game.options.turn_over == "shuffle" else "turned over"
            return [f"The stock is empty, so the discard pile is {how}: {_cards(stock)}."]
        case g.Discarded(seat, card):
            return [f"Seat {seat} discards {card}."]
        case g.Rami(seat, runs, chameleon_as):
            chameleon = f", the Chameleon standing for {chameleon_as}" if chameleon_as else ""
            laid = " and ".join(map(_cards, runs))
            return [f"Rami! Seat {seat} lays down {laid}{chameleon}.", _score(game)]
        case g.TimedOut(seat):
            return [f"Seat {seat} runs out of time."]
        case g.Forfeited(seat, reason, cards):
            return [f"Seat {seat} {_FORFEITS[reason]}. Under the stock go {_cards(cards)}."]
        case g.Stalemate(round):
            return [f"Round {round} is a stalemate: nobody scores."]
        case g.Ended():
            return [f"The game ends at {to_timestamp(game.updated_at)}: {outcome(event)}."]
        case _:
            assert_never(event)


def _created(event: g.Created, game: g.Game) -> list[str]:
    options = event.options
    points = "1 point" if options.points_to_win == 1 else f"{options.points_to_win} points"
    clock = f"{options.turn_seconds} s a turn" if options.turn_seconds else "untimed"
    calls = "players call Rami" if options.declare == "manual" else "Rami is called automatically"
    return [
        f"Game {word(event.game_id)} is created at {to_timestamp(game.created_at)}.",
        f"Level {event.level}, {event.players} players, first to {points}, {clock}; {calls}.",
    ]


def _turn_of(game: g.Game) -> tuple[int, int]:
    return game.round.number, game.round.turns_opened


def _table(game: g.Game, turn: g.Turn) -> list[str]:
    round = game.round
    hands = (f"seat {seat}: {_cards(hand) or 'out'}" for seat, hand in enumerate(round.hands))
    return [
        f"Turn {turn.number}, seat {turn.seat} to play",
        f"  {' | '.join(hands)}",
        f"  stock: {_cards(round.stock)} | face up: {round.discard_pile[-1]}",
    ]


def _score(game: g.Game) -> str:
    points = (f"seat {number} has {seat.points}" for number, seat in enumerate(game.seats))
    return f"Points: {', '.join(points)}."


def _cards(cards: g.Cards) -> str:
    return " ".join(cards)
