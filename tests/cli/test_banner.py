import ifaddr
import pytest

from charmanager.cli.banner import print_addresses

NETWORKS = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.8.0.2", "wlan0": "192.168.1.20"}


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in NETWORKS.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    return adapters


def test_serving_the_wifi_prints_its_address_a_code_and_a_warning(capsys):
    print_addresses("0.0.0.0", 8000)
    printed = capsys.readouterr().out
    assert "open http://192.168.1.20:8000/ or http://10.8.0.2:8000/\n" in printed
    assert "█" in printed
    assert "unencrypted" in printed


def test_with_no_network_it_says_so(adapters, capsys):
    del adapters[1:]
    print_addresses("0.0.0.0", 8000)
    assert "No network was found" in capsys.readouterr().out


@pytest.mark.parametrize(("host", "public"), [("127.0.0.1", ""), ("::1", ""), ("0.0.0.0", "https://tft.example.org")])
def test_there_is_no_warning_on_this_machine_alone_or_behind_tls(settings, capsys, host, public):
    settings.PUBLIC_URL = public
    print_addresses(host, 8000)
    assert "unencrypted" not in capsys.readouterr().out
