"""The addresses at which other phones can reach this machine."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network, ip_address

import psutil

# Containers, virtual machines and VPNs, by the names that their interfaces get on each system.
_VIRTUAL = re.compile(
    r"^(docker|br-|podman|cni|flannel|cali|lx[cd]|incus|veth|virbr|vmnet|vmenet|vbox|u?tun|tap|wg"
    r"|zt|ppp|ipsec|bridge)|virtual|vmware|vpn|tailscale|zerotier|wireguard|nordlynx|warp",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|ap\d|en0$)|wi-?fi|wireless", re.IGNORECASE)
# A computer's own address while it is a hotspot, on Windows, macOS and NetworkManager.
_OWN_HOTSPOTS = ("192.168.137.1", "192.168.2.1", "10.42.0.1")
_CARRIER_NAT = IPv4Network("100.64.0.0/10")  # Carrier-grade NAT, which VPNs such as Tailscale use.


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to work for a phone first. Sends no packet."""
    states, ranked = psutil.net_if_stats(), []
    for name, entries in psutil.net_if_addrs().items():
        for nic in entries if name in states and states[name].isup else ():
            address = IPv4Address(nic.address) if nic.family == socket.AF_INET else None
            if address and not (address.is_loopback or address.is_link_local):
                is_tunnel = nic.ptp or nic.netmask == "255.255.255.255" or address in _CARRIER_NAT
                is_virtual = bool(is_tunnel or _VIRTUAL.search(name))
                rank = (nic.address not in _OWN_HOTSPOTS, is_virtual, not _WIRELESS.search(name))
                ranked.append((rank, not address.is_private, address))
    return list(dict.fromkeys(str(address) for *_, address in sorted(ranked)))


def is_loopback(host: str) -> bool:
    """Whether a name or address means this machine itself."""
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"
