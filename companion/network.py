"""The addresses at which other phones can reach this machine."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network, ip_address

# Containers, virtual machines and VPNs, by the names that their interfaces get on each system.
_VIRTUAL = re.compile(
    r"^(docker|br-|podman|cni|flannel|cali|lx[cd]|incus|veth|virbr|vmnet|vmenet|vbox|u?tun|tap|wg"
    r"|zt|ppp|ipsec|bridge)|virtual|vmware|vpn|tailscale|zerotier|wireguard|nordlynx|warp",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|ap\d|en0$)|wi-?fi|wireless", re.IGNORECASE)
# What a computer calls itself while it is a hotspot: Windows, macOS and NetworkManager.
_OWN_HOTSPOTS = ("192.168.137.1", "192.168.2.1", "10.42.0.1")
_CARRIER = IPv4Network("100.64.0.0/10")


def lan_addresses() -> list[str]:
    """The addresses of the interfaces that are up, likeliest first. Nothing is connected to."""
    import psutil

    states, ranked = psutil.net_if_stats(), []
    for name, found in psutil.net_if_addrs().items():
        for own in found if name in states and states[name].isup else ():
            address = IPv4Address(own.address) if own.family == socket.AF_INET else None
            if address and not (address.is_loopback or address.is_link_local):
                is_tunnel = own.ptp or own.netmask == "255.255.255.255" or address in _CARRIER
                is_virtual = bool(is_tunnel or _VIRTUAL.search(name))
                rank = (own.address not in _OWN_HOTSPOTS, is_virtual, not _WIRELESS.search(name))
                ranked.append((rank, not address.is_private, address))
    return list(dict.fromkeys(str(address) for *_, address in sorted(ranked)))


def is_loopback(host: str) -> bool:
    """Whether a name or address means this machine itself."""
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"
