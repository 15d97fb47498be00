import zlib
from collections.abc import Iterable, Iterator

from flask import Response

from service.api.blueprint import Blueprint
from service.api.call import Call
from service.api.schemas.ledger import BundleQuery, Checkpoint
from service.application.ledger import bundles

routes = Blueprint("ledger", __name__, description="Proof that no game was dropped or replaced.")

_JSON_LINES = "application/jsonl"
_BUNDLE = {
    "description": "A checkpoint, a line for each entry with its `export`, and a checkpoint.",
    "content": {_JSON_LINES: {"schema": {"type": "string", "format": "binary"}}},
}
#: zlib's number for "in the gzip format".
_GZIP = 16 + zlib.MAX_WBITS


@routes.operation("GET /v1/ledger/checkpoint", answer=Checkpoint, auth="audit")
def get_ledger_checkpoint(call: Call) -> Response:
    """Get a signed checkpoint of your portal's ledger

    Keep it. `rami audit --checkpoint` then shows whether a game before it was removed or changed.
    """
    response = call.answer(bundles.get_checkpoint(call.rami, call.caller))
    response.headers["Cache-Control"] = "no-store"
    return response


@routes.operation(
    "GET /v1/ledger/bundle", query=BundleQuery, auth="audit", doc={"responses": {200: _BUNDLE}}
)
def get_ledger_bundle(call: Call) -> Response:
    """Download a run of your portal's ledger, with every game's export

    It is in JSON Lines, and gzipped if `Accept-Encoding` allows. `rami audit` reads either.
    """
    body = bundles.get_bundle(call.rami, call.caller, **call.query)
    headers = {"Cache-Control": "no-store", "Vary": "Accept-Encoding", "X-Accel-Buffering": "no"}
    if call.request.accept_encodings["gzip"]:
        body, headers["Content-Encoding"] = _gzipped(body), "gzip"
    return Response(body, headers=headers, content_type=_JSON_LINES, direct_passthrough=True)


def _gzipped(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """At the quickest level: hashes are much of the text, and no level shrinks those."""
    packer = zlib.compressobj(1, wbits=_GZIP)
    yield from map(packer.compress, pieces)
    yield packer.flush()
