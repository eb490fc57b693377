"""The address at which other phones can reach this machine."""

from ipaddress import IPv4Address, ip_address

import ifaddr

_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg")
_VIRTUAL_MAKERS = ("virtual", "hyper-v", "vmware", "tailscale")


def lan_address() -> str | None:
    """The likeliest one, read from the interfaces: nothing is connected to."""
    candidates = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_MAKERS)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                is_home = str(address).startswith("192.168.")
                candidates.append((is_virtual, not address.is_private, not is_home, address))
    return str(min(candidates)[-1]) if candidates else None


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost"
