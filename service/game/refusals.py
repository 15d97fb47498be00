"""Why the rules say no. Each refusal has a stable code, and a message for the player."""

from service.eventsourcing.errors import Refusal
from service.game.cards import Cards


class InvalidSetup(Refusal):
    code = "invalid_request"

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


class NotRami(Refusal):
    code = "not_rami"

    def __init__(self, strays: Cards) -> None:
        verb = "does" if len(strays) == 1 else "do"
        super().__init__(f"That is not Rami yet: {', '.join(strays)} {verb} not follow.")
        self.strays = strays


class NotSeated(Refusal):
    code = "not_seated"


class NotYourTurn(Refusal):
    code = "not_your_turn"


class WrongPhase(Refusal):
    code = "wrong_phase"


class CardNotInHand(Refusal):
    code = "card_not_in_hand"


class CoachOff(Refusal):
    code = "coach_off"


class TableFull(Refusal):
    code = "table_full"


class TableNotFull(Refusal):
    code = "table_not_full"


class NotStarted(Refusal):
    code = "not_started"


class AlreadyStarted(Refusal):
    code = "already_started"


class GameOver(Refusal):
    code = "game_over"


class NotDue(Refusal):
    code = "not_due"
