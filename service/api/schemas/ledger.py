"""The requests and answers of the ledger's routes."""

from typing import Any

from marshmallow import ValidationError, validates_schema

from service.api.schemas.answers import Answer, integer, string, time
from service.api.schemas.fields import Moment, about, whole_number
from service.api.schemas.requests import PeriodQuery


class BundleQuery(PeriodQuery):
    since = Moment("Only entries recorded at or after this time.")
    until = Moment("Only entries recorded before this time.")
    after = whole_number(
        range(2**53),
        strict=False,
        **about("Only entries after this `sequence`. Not with `since`.") | {"allow_none": False},
    )

    @validates_schema
    def _check_together(self, query: dict[str, Any], **_: Any) -> None:
        if "since" in query and "after" in query:
            raise ValidationError("Send `since` or `after`, not both.", "after")


class Checkpoint(Answer):
    type = string("`checkpoint`.")
    format = integer("The version of the ledger's format.")
    portal_id = string("Whose ledger it is.")
    epoch = integer("Counted from 1. It rises each time the server is restored from a backup.")
    size = integer("How many entries it covers, from the first.")
    hash = string("Covers those entries.")
    ledger_size = integer("The whole ledger's size. Only in a bundle can it be above `size`.")
    signed_at = time("When it was signed.")
    key_id = string("The `kid` of a key in `/v1/signing-keys`.")
    signature = string("Ed25519, over the rest of the document in RFC 8785 form.")
