"""Why a tournament says no, where a game has no word for it."""

from service.eventsourcing.errors import Refusal


class TournamentFull(Refusal):
    code = "tournament_full"


class Excluded(Refusal):
    code = "forbidden"

    def __init__(self) -> None:
        super().__init__("The organiser has taken you out of this tournament.")


class NoSuchEntrant(Refusal):
    code = "not_found"

    def __init__(self) -> None:
        super().__init__("This player is not in the tournament.")


class TooFewPlayers(Refusal):
    code = "too_few_players"


class TournamentOver(Refusal):
    code = "tournament_over"

    def __init__(self) -> None:
        super().__init__("This tournament has ended. Make or join another.")
