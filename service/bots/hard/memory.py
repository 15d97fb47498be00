"""What an attentive player remembers of the round, and what follows from it for certain."""

from dataclasses import dataclass, field

from service.bots.masks import Mask, bit_of, mask_of
from service.bots.sight import Sight
from service.game import Level

#: Stands for a card that this seat has not seen.
UNKNOWN: Mask = 0


@dataclass
class Player:
    """What the table has seen one seat do."""

    #: The cards that it is known to hold.
    known: Mask = 0
    #: Those of them that it chose, from the discard pile.
    taken: Mask = 0
    #: The turns that it played itself. A turn that timed out says nothing of what it wants.
    turns: int = 0
    #: The face-up cards that it left, and the cards that it discarded, each with its turn.
    passed_over: dict[Mask, int] = field(default_factory=dict)
    discarded: dict[Mask, int] = field(default_factory=dict)
    last_discard: Mask = UNKNOWN


@dataclass
class Memory:
    level: Level
    hand: Mask
    #: The other seats still in, starting with the one that plays next.
    rivals: list[Player]
    #: Top card first.
    stock: list[Mask]
    #: Bottom card first.
    discard_pile: list[Mask]
    #: The cards whose place is not known.
    unseen: Mask
    #: Those of them that cannot be in the stock.
    in_some_hand: Mask
    #: The turns that this seat has finished.
    own_turns: int

    @property
    def has_drawn(self) -> bool:
        return self.hand.bit_count() > self.level.hand_size

    @property
    def knows_the_stock(self) -> bool:
        return UNKNOWN not in self.stock

    def hidden_cards_of(self, rival: Player) -> int:
        return self.level.hand_size - rival.known.bit_count()

    def chance_in_stock(self, card: Mask) -> float:
        """For an unseen card, by counting alone."""
        if card & self.in_some_hand:
            return 0.0
        return self.stock.count(UNKNOWN) / (self.unseen ^ self.in_some_hand).bit_count()

    def chance_held_by(self, rival: Player, card: Mask) -> float:
        """By counting alone."""
        if not card & self.unseen:
            return 1.0 if card & rival.known else 0.0
        hidden_in_hands = self.unseen.bit_count() - self.stock.count(UNKNOWN)
        share = self.hidden_cards_of(rival) / max(hidden_in_hands, 1)
        return (1 - self.chance_in_stock(card)) * share


def recall(sight: Sight) -> Memory:
    """Go through the round again from its deal, since a bot keeps nothing between turns."""
    table = _Table(sight)
    for kind, data in sight.events:
        match kind:
            case "drew":
                table.drew(data["seat"], data["pile"] == "discard", data["card"])
            case "discarded":
                table.discarded(data["seat"], bit_of(data["card"]))
            case "reshuffled":
                table.turned_over()
            case "timed_out":
                table.absent = data["seat"]
            case "forfeited":
                table.forfeited(data["seat"])
    return table.memory()


class _Table:
    """The round so far, as one seat has followed it."""

    def __init__(self, sight: Sight) -> None:
        deal = sight.events[0].data
        self.seat, self.level = sight.own.seat, sight.table.level
        self.shuffles = sight.table.options.turn_over == "shuffle"
        self.deck = mask_of(self.level.deck)
        left = {data["seat"] for kind, data in sight.events if kind == "forfeited"}
        sizes = enumerate(sight.table.hand_sizes)
        self.players = {seat: Player() for seat, size in sizes if size or seat in left}
        self.players[self.seat].known = mask_of(deal["hands"][self.seat])
        self.discard_pile = [bit_of(deal["face_up"])]
        dealt = len(self.players) * self.level.hand_size + 1
        self.stock = [UNKNOWN] * (self.deck.bit_count() - dealt)
        self.in_some_hand: Mask = 0
        self.absent: int | None = None

    def drew(self, seat: int, from_discard_pile: bool, card: str | None) -> None:
        player = self.players[seat]
        if seat != self.absent:
            player.turns += 1
        if from_discard_pile:
            player.taken |= self.discard_pile[-1]
            player.known |= self.discard_pile.pop()
            return
        if seat != self.absent:
            player.passed_over[self.discard_pile[-1]] = player.turns
        top = self.stock.pop(0)
        player.known |= bit_of(card) if card else top

    def discarded(self, seat: int, card: Mask) -> None:
        player = self.players[seat]
        player.known &= ~card
        player.taken &= ~card
        player.last_discard = UNKNOWN
        if seat != self.absent:
            player.discarded[card] = player.turns
            player.last_discard = card
        self.discard_pile.append(card)
        self.in_some_hand &= ~card
        self.absent = None

    def turned_over(self) -> None:
        """The stock ran out, so every card not yet seen is in a hand."""
        self.in_some_hand = self._unseen()
        self._settle_a_lone_rival()
        pile, self.discard_pile = self.discard_pile, []
        self.stock = [UNKNOWN] * len(pile) if self.shuffles else pile

    def forfeited(self, seat: int) -> None:
        del self.players[seat]
        self.stock += [UNKNOWN] * self.level.hand_size
        self.in_some_hand = 0

    def memory(self) -> Memory:
        seats = sorted(self.players, key=lambda seat: (seat < self.seat, seat))
        own, *rivals = (self.players[seat] for seat in seats)
        unseen = self._unseen()
        return Memory(
            level=self.level,
            hand=own.known,
            rivals=rivals,
            stock=self.stock,
            discard_pile=self.discard_pile,
            unseen=unseen,
            in_some_hand=self.in_some_hand & unseen,
            own_turns=own.turns - (own.known.bit_count() > self.level.hand_size),
        )

    def _settle_a_lone_rival(self) -> None:
        rivals = [player for seat, player in self.players.items() if seat != self.seat]
        if len(rivals) == 1:
            rivals[0].known |= self.in_some_hand

    def _unseen(self) -> Mask:
        held = sum(player.known for player in self.players.values())
        return self.deck - held - sum(self.stock) - sum(self.discard_pile)
