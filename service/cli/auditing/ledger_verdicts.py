"""What the audit says of a whole bundle, and of a checkpoint that someone kept."""

from msgspec.structs import replace

from service.audit.checkpoint import Checkpoint
from service.audit.evidence import Evidence
from service.audit.ledger_check import BundleCheck
from service.audit.origin import check_signature
from service.audit.reading import Unreadable
from service.cli.verdicts import Verdict

_CAUSES = {"portal": "by the portal", "retention": "under retention"}


def bundle_verdict(file: str, bundle: BundleCheck, evidence: Evidence) -> Verdict:
    if isinstance(bundle.trouble, Unreadable):
        return Verdict.unreadable(file, bundle.trouble, bundle.line)
    if bundle.trouble:
        return Verdict(file, "sound", line=bundle.line).faulted(bundle.trouble)
    first, last = bundle.checkpoints[0], bundle.checkpoints[-1]
    deleted = (
        f", {count:,} deleted {_CAUSES.get(cause, f'({cause})')}"
        for cause, count in sorted(bundle.deletions.items())
    )
    reason = (
        f"The ledger of portal {last.portal_id} is unbroken from size {first.size:,} to"
        f" {last.size:,}, of {last.ledger_size:,}: {bundle.games:,} ended{''.join(deleted)}."
    )
    if bundle.deleted_later:
        reason += (
            f" The server says that it deleted {bundle.deleted_later:,} of these games later."
            f" To confirm that, add the bundle with after={last.size}."
        )
    counts = {
        "after": first.size,
        "ended": bundle.games,
        "deleted": dict(bundle.deletions),
        "deleted_later": bundle.deleted_later,
    }
    verdict = _of_checkpoint(file, last, evidence)
    return replace(verdict, reason=reason, ledger=(verdict.ledger or {}) | counts)


def checkpoint_verdict(file: str, checkpoint: Checkpoint, evidence: Evidence) -> Verdict:
    verdict, size = _of_checkpoint(file, checkpoint, evidence), checkpoint.size
    if unsigned := check_signature(checkpoint, evidence.trusted):
        return replace(verdict, origin_verified=False).faulted(unsigned)
    if finding := evidence.check_kept(checkpoint):
        return verdict.faulted(finding)
    if link := evidence.link_at(checkpoint):
        _, source = link
        reason = f"The checkpoint of {checkpoint.signed_at} agrees with {source} at size {size:,}."
        return replace(verdict, reason=reason)
    reason = f"No bundle here passes through size {size:,} of {checkpoint.portal_id}'s ledger."
    return replace(verdict, verdict="not_covered", reason=reason)


def _of_checkpoint(file: str, checkpoint: Checkpoint, evidence: Evidence) -> Verdict:
    ledger = {name: getattr(checkpoint, name) for name in ("portal_id", "epoch", "size")}
    verified = evidence.trusted is not None
    return Verdict(file, "sound", key_id=checkpoint.key_id, origin_verified=verified, ledger=ledger)
