"""The address at which a phone can reach the table, and its QR code."""

import re
from functools import lru_cache
from ipaddress import IPv4Address, ip_address, ip_network
from operator import itemgetter
from urllib.parse import urlsplit

import ifaddr
import segno

from controller.config.web import EVERY_NETWORK, USUAL_PORTS, Site, site_of

# What routers hand out, the commonest first. Tunnels and containers favour the last two.
HOME_NETWORKS = [ip_network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Adapters as Linux, macOS and Windows name them.
WIFI = re.compile(r"^(wl[a-z]*\d|wlx|u?ap\d)|wi-?fi|wireless", re.IGNORECASE)
WIRED = re.compile(r"^(eth\d|en[a-z]?\d|enx)|ethernet|gbe", re.IGNORECASE)
OUT_OF_REACH = re.compile(
    r"^(wg|u?tun|tap|ppp|ipsec|zt|nordlynx|ww)|vpn|tunnel|tailscale|zerotier"  # tunnels and modems
    r"|^(br-[\da-f]{12}|veth|virbr|lx[cd]br|cni|flannel|vmnet|vboxnet)|docker|podman"  # guests
    r"|virtualbox|vmware",
    re.IGNORECASE,
)


def is_loopback(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def phone_address(wall_url: str, listens_on: str, chosen: str | None = None) -> str | None:
    """None if the machine is on no network. The kiosk's own "localhost" is no use to a phone."""
    wall = urlsplit(wall_url)
    if site := site_of(chosen or ""):
        if not site.scheme:
            site = Site(wall.scheme, site.name, site.port or wall.port)
        return f"{site}/seat"
    if wall.hostname and not is_loopback(wall.hostname) and wall.hostname not in EVERY_NETWORK:
        return f"{wall.scheme}://{wall.netloc}/seat"
    host = lan_address() if listens_on in EVERY_NETWORK else listens_on
    return host and f"{Site(wall.scheme, host, wall.port or USUAL_PORTS[wall.scheme])}/seat"


def lan_address() -> str | None:
    return next(iter(lan_addresses()), None)


def lan_addresses() -> list[str]:
    """The addresses that a phone in the room might reach, the likeliest first. Nothing is sent."""
    found = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name  # on Windows, `name` is only a GUID
        for each in adapter.ips:
            if not each.is_IPv4 or OUT_OF_REACH.search(name):
                continue
            address = IPv4Address(each.ip)
            alone = each.network_prefix >= address.max_prefixlen - 1  # one end of a tunnel
            if not (address.is_loopback or address.is_link_local or alone):
                found.append((_likelihood(address, name), str(address)))
    return [address for _, address in sorted(found, key=itemgetter(0), reverse=True)]


def _likelihood(address: IPv4Address, adapter: str) -> tuple[bool, ...]:
    """Wi-Fi comes before a cable, since phones are on it."""
    home = [address in network for network in HOME_NETWORKS]
    real = "virtual" not in adapter.lower()
    return any(home), real, bool(WIFI.search(adapter)), bool(WIRED.search(adapter)), *home


@lru_cache(maxsize=8)
def qr_code(address: str) -> str:
    code = segno.make_qr(address, error="l")
    return code.svg_data_uri(dark="#0b1416", light="#f6eedb", border=3, omitsize=True)
