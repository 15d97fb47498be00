"""A class's tablets, and the tokens that they get for the child who holds them."""

from service import ids
from service.application.access import Caller, Device
from service.application.classes import access
from service.application.errors import Forbidden, NotFound
from service.application.people.players import SignedIn
from service.application.services import Services
from service.store.people.classes import SchoolClass
from service.times import DAY, Millis

_SCHOOL_DAY: Millis = DAY // 2


def sign_in_pupil(
    rami: Services, caller: Caller | Device, class_id: str, player_id: str
) -> SignedIn:
    """Not for a teacher, who would see the pupil's hand."""
    access.get_class(rami, caller, class_id)
    if not isinstance(caller, Device):
        raise Forbidden("Only one of the class's devices can do this. Send its token.")
    players, now = rami.store.players, rami.store.clock.now()
    pupil = players.get(player_id, fresh=True) if ids.is_id(player_id) else None
    if pupil and pupil.is_pupil_of(class_id):
        if pupil.banned:
            raise Forbidden("This player is banned.")
        if token := players.issue_token(pupil, now, now + _SCHOOL_DAY, caller.digest):
            return SignedIn(pupil, token, now + _SCHOOL_DAY)
    raise NotFound("This class has no such pupil.")


def cut_off_devices(rami: Services, caller: Caller, class_id: str) -> None:
    """A pupil's token is good only while its device is, so one write ends them all."""
    known = access.change(rami, caller, class_id, SchoolClass.without_devices)
    rami.store.players.end_streams_if_refused(known.pictures)
