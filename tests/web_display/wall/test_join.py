from ipaddress import ip_address

import ifaddr
import pytest

from controller.config.errors import ConfigError
from controller.config.table import parse_config
from tests.support.evening import VARIANTS
from web_display.wall import join as wall_join
from web_display.wall.join import lan_address, phone_address, qr_code


@pytest.mark.parametrize(
    ("wall", "listens_on", "address"),
    [
        ("http://localhost:8023/", "0.0.0.0", "http://192.168.4.1:8023/seat"),
        ("http://127.0.0.1/", "0.0.0.0", "http://192.168.4.1:80/seat"),
        ("http://[::1]:8023/", "::", "http://192.168.4.1:8023/seat"),
        ("http://localhost:8023/", "fd00::7", "http://[fd00::7]:8023/seat"),
        ("http://0.0.0.0:8023/", "0.0.0.0", "http://192.168.4.1:8023/seat"),
        ("http://10.0.0.7:8023/", "0.0.0.0", "http://10.0.0.7:8023/seat"),
        ("http://sabacc.local:8023/", "0.0.0.0", "http://sabacc.local:8023/seat"),
    ],
)
def test_the_code_leads_where_a_phone_can_go(monkeypatch, wall, listens_on, address):
    monkeypatch.setattr(wall_join, "lan_address", lambda: "192.168.4.1")
    assert phone_address(wall, listens_on) == address


def test_the_machines_own_address_is_never_loopback():
    address = lan_address()
    assert address is None or not ip_address(address).is_loopback


def test_the_kiosk_gets_a_code_once_the_network_is_up(monkeypatch, stage):
    wall = stage()
    wall.app.config["LISTENS_ON"] = "0.0.0.0"
    monkeypatch.setattr(wall_join, "lan_address", lambda: None)
    assert "until it is on a network" in wall.get("/").text
    monkeypatch.setattr(wall_join, "lan_address", lambda: "192.168.4.1")
    frame = wall.get("/wall/frame", base_url="http://localhost:8023").text
    assert qr_code("http://192.168.4.1:8023/seat").replace("'", "&#39;") in frame


def test_a_table_bound_to_loopback_offers_no_code(stage):
    frame = stage().get("/wall/frame").text
    assert "this computer only" in frame
    assert "<img" not in frame


def test_a_name_with_an_underscore_keeps_its_port_in_the_code(stage):
    wall = stage()
    wall.app.config["LISTENS_ON"] = "0.0.0.0"
    frame = wall.get("/wall/frame", headers={"Host": "sabacc_pi:8023"}).text
    assert qr_code("http://sabacc_pi:8023/seat").replace("'", "&#39;") in frame


def plug_in(monkeypatch, adapters):
    """Each as NAME=ADDRESS/PREFIX, with _ for a space. No socket is ever opened to one."""
    found = []
    for each in adapters.split():
        name, address, prefix = each.replace("/", "=").replace("_", " ").split("=")
        found.append(ifaddr.Adapter(name, name, [ifaddr.IP(address, int(prefix), name)]))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize(
    ("adapters", "best"),
    [
        ("wg0=10.8.0.2/24 eth0=192.168.1.20/24", "192.168.1.20"),
        ("wg0=192.168.9.2/24 eth0=10.0.0.7/24", "10.0.0.7"),
        ("work=10.8.0.2/24 end0=10.0.0.7/24", "10.0.0.7"),
        ("wlan0=169.254.3.4/16 eth0=192.168.1.20/24", "192.168.1.20"),
        ("eth0=192.168.1.20/24 wlan0=10.42.0.1/24", "10.42.0.1"),
        ("docker0=172.17.0.1/16 virbr0=192.168.122.1/24 br0=172.20.1.5/16", "172.20.1.5"),
        ("tailscale0=100.64.0.9/32 wlp3s0=100.70.1.2/16", "100.70.1.2"),
        ("eth1=172.18.0.2/16 eth0=192.168.1.20/24", "192.168.1.20"),
        ("utun3=10.8.0.2/24 bridge100=192.168.64.1/24 en0=172.20.10.2/28", "172.20.10.2"),
        ("Hyper-V_Virtual_Ethernet_Adapter=192.168.80.1/20 Realtek_PCIe=10.0.0.7/24", "10.0.0.7"),
        ("lo=127.0.0.1/8 br-0123456789ab=172.18.0.1/16 home=10.8.0.2/32 eth0=169.254.1.1/16", None),
    ],
)
def test_the_address_is_one_that_a_phone_in_the_room_can_reach(monkeypatch, adapters, best):
    for order in (adapters, " ".join(reversed(adapters.split()))):
        plug_in(monkeypatch, order)
        assert lan_address() == best


def web_with(address):
    return parse_config(f'[web]\naddress = "{address}"\n[[seat]]', "table.toml", VARIANTS).web


@pytest.mark.parametrize(
    ("chosen", "address"),
    [
        ("10.0.0.7", "http://10.0.0.7:8023/seat"),
        ("10.0.0.7:9000", "http://10.0.0.7:9000/seat"),
        ("[fd00::7]", "http://[fd00::7]:8023/seat"),
        ("http://10.0.0.7:8023/seat", "http://10.0.0.7:8023/seat"),
        ("https://Sabacc.example.org", "https://sabacc.example.org/seat"),
    ],
)
def test_the_host_picks_an_address_and_the_table_answers_to_it(stage, chosen, address):
    wall = stage()
    wall.app.config["WEB"] = web_with(chosen)
    assert f'href="{address}"' in wall.get("/wall/frame", base_url="http://localhost:8023").text
    assert wall.get("/", base_url=address.removesuffix("seat")).status_code == 200


@pytest.mark.parametrize("typed", ["0.0.0.0", "10.0.0.7 10.0.0.8", "http:/x"])
def test_an_address_that_leads_nowhere_is_refused(typed):
    with pytest.raises(ConfigError, match=r"\[web\] address"):
        web_with(typed)
