import socket
from types import SimpleNamespace

import psutil
import pytest

from companion.cli.serve import qr_code
from companion.network import lan_addresses


@pytest.mark.parametrize(
    ("interfaces", "ranked"),
    [
        ("lo 127.0.0.1, docker0 172.17.0.1, wlan0 10.0.0.5", "10.0.0.5 172.17.0.1"),
        ("VirtualBox Host-Only 192.168.56.1, Wi-Fi 192.168.178.20", "192.168.178.20 192.168.56.1"),
        ("lo 127.0.0.1, eth0 169.254.3.3", ""),
        ("down 192.168.1.4, wlp3s0 172.20.10.2", "172.20.10.2"),
        ("lxdbr0 192.168.9.1, podman0 10.88.0.1, en0 172.20.10.2", "172.20.10.2"),
        ("work 100.64.0.7, NordLynx 10.5.0.2, Ethernet 172.20.10.2", "172.20.10.2"),
        (
            "vEthernet (WSL) 192.168.0.1, eth0 192.168.1.4, wlan0 172.20.10.2",
            "172.20.10.2 192.168.1.4",
        ),
        ("Ethernet 10.1.1.9, Local Area Connection* 2 192.168.137.1", "192.168.137.1 10.1.1.9"),
        ("en5 10.1.1.9, bridge100 192.168.2.1", "192.168.2.1 10.1.1.9"),
    ],
)
def test_the_network_that_phones_are_on_comes_first(monkeypatch, interfaces, ranked):
    found = dict(interface.rsplit(" ", 1) for interface in interfaces.split(", "))
    plain = {"family": socket.AF_INET, "netmask": "255.255.255.0", "ptp": None}
    addresses = {name: [SimpleNamespace(address=ip, **plain)] for name, ip in found.items()}
    states = {name: SimpleNamespace(isup=name != "down") for name in found}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    assert lan_addresses()[: len(ranked.split()) or None] == ranked.split()
    assert found.get("down") not in lan_addresses()


def test_the_terminals_code_sets_both_its_colours_and_has_a_white_border():
    lines = qr_code("http://192.168.1.2:8674").splitlines()
    assert all(line.startswith("\x1b[38;5;231m\x1b[48;5;16m") for line in lines)
    assert "█" * 25 in lines[0]
