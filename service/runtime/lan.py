"""Where the other devices in the room can reach this machine."""

import re
import socket
from ipaddress import IPv4Address

import psutil

#: Networks that containers, virtual machines and VPNs make, and that no tablet is on.
_VIRTUAL = re.compile(
    "docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vboxnet|bridge|tun|tap|utun|wg|zt|tailscale"
)


def lan_urls(port: int) -> list[str]:
    """The likeliest first. Not to be cached, as a laptop goes from one Wi-Fi to another."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (bool(_VIRTUAL.match(name)), IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in running and each.family == socket.AF_INET
    ]
    found.sort(key=lambda each: (each[0], each[1].is_link_local))
    return [f"http://{address}:{port}" for _, address in found if not address.is_loopback]
