"""What a reverse proxy says about a request counts only if the proxy is trusted."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from wsgiref.types import WSGIEnvironment

from service.runtime.settings import Network, Settings, path_prefix


def client_address(environ: WSGIEnvironment, trusted: Sequence[Network]) -> str:
    """The nearest address that is not one of our proxies. For IPv6, its /64: one household."""
    address = _parse(environ.get("REMOTE_ADDR", ""))
    hops = environ.get("HTTP_X_FORWARDED_FOR", "").split(",")
    while hops and _is_trusted(address, trusted) and (hop := _parse(hops.pop())):
        address = hop
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False))
    return str(address)


def is_forwarded_in_vain(environ: WSGIEnvironment, trusted: Sequence[Network]) -> bool:
    return "HTTP_X_FORWARDED_FOR" in environ and not _comes_from(environ, trusted)


def apply_prefix(environ: WSGIEnvironment, settings: Settings) -> None:
    """Serve under a path prefix, whether or not the proxy strips it."""
    prefix = settings.path_prefix
    forwarded = environ.get("HTTP_X_FORWARDED_PREFIX")
    if forwarded and _comes_from(environ, settings.trusted_proxies):
        with suppress(ValueError):
            prefix = path_prefix(forwarded)
    if prefix:
        environ["SCRIPT_NAME"], path = prefix, environ.get("PATH_INFO", "")
        if path == prefix or path.startswith(f"{prefix}/"):
            environ["PATH_INFO"] = path.removeprefix(prefix)


def _comes_from(environ: WSGIEnvironment, trusted: Sequence[Network]) -> bool:
    return _is_trusted(_parse(environ.get("REMOTE_ADDR", "")), trusted)


@lru_cache(maxsize=64)  # Behind a proxy, every request has its address to parse.
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(_without_port(text.strip()))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _without_port(text: str) -> str:
    """Some load balancers write `192.0.2.1:4711` or `[2001:db8::1]:4711`."""
    return (text.rpartition(":")[0] if "]:" in text or text.count(":") == 1 else text).strip("[]")


def _is_trusted(address: IPv4Address | IPv6Address | None, trusted: Sequence[Network]) -> bool:
    return address is not None and any(address in network for network in trusted)
