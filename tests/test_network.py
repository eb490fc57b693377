import ifaddr
import pytest

from companion.network import lan_address


@pytest.mark.parametrize(
    ("adapters", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "10.0.0.5"}, "10.0.0.5"),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi": "192.168.178.20"}, "192.168.178.20"),
        ({"lo": "127.0.0.1", "eth0": "169.254.3.3"}, None),
    ],
)
def test_the_wifi_is_preferred_to_virtual_networks(monkeypatch, adapters, chosen):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert lan_address() == chosen
