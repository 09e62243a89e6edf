"""The [web] section of table.toml."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, NamedTuple
from urllib.parse import urlsplit

from pydantic import AfterValidator

from controller.engine.fields import Between, line, wrong
from controller.file_keys import section, several

MOST_SITES = 32
LONGEST_NAME = 253
EVERY_NETWORK = ("0.0.0.0", "::")
USUAL_PORTS = {"http": 80, "https": 443}


class Site(NamedTuple):
    """The start of an address, spelt as a browser sends it."""

    scheme: str  # "" if none was written
    name: str
    port: int | None  # None for the scheme's usual one

    def __str__(self) -> str:
        name = f"[{self.name}]" if ":" in self.name else self.name
        return f"{self.scheme}://{name}" + (f":{self.port}" if self.port else "")


def site_of(address: str) -> Site | None:
    with suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"//{address}")
        if len(parts.netloc) > LONGEST_NAME:
            return None
        name = (parts.hostname or "").encode("idna").decode().removesuffix(".")
        if is_host(name) and parts.scheme in ("", *USUAL_PORTS) and "@" not in parts.netloc:
            usual = parts.port == USUAL_PORTS.get(parts.scheme)
            return Site(parts.scheme, name, None if usual else parts.port)
    return None


def is_host(host: str) -> bool:
    name, ipv6 = r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", r"[\da-f]*:[\da-f]*:[\da-f:.]*"
    return bool(re.fullmatch(f"{name}|{ipv6}", host, re.ASCII | re.IGNORECASE))


def _host(host: str) -> str:
    if not is_host(host):
        raise wrong(
            "host",
            advice='is not an address. Write "0.0.0.0" for every network or '
            '"127.0.0.1" for this computer alone; the port has a key of its own.',
        )
    return host


def _typed_site(typed: str, sample: str) -> Site:
    if "@" in typed:
        raise wrong("secret", advice=f'it holds a login. Write the site alone, such as "{sample}".')
    if "*" in typed or typed.startswith("."):
        advice = f'stands for many sites. Write each in full, such as "{sample}".'
    elif re.search(r"[\s,;]", typed):
        advice = f'is not one address. Give each its own quotes: ["{sample}", "…"].'
    elif (site := site_of(typed)) and site.name not in USUAL_PORTS:  # as in "http:/name"
        return site
    else:
        advice = f'is not a web address. Write it as the browser shows it, such as "{sample}".'
    raise wrong("site", advice=advice)


def _name(typed: str) -> str:
    return _typed_site(typed, "sabacc.fritz.box").name


def _address(typed: str) -> str | None:
    if typed.lower() == "auto":
        return None
    site = None if re.search(r"[\s,;]", typed) else _typed_site(typed, "192.168.1.20")
    if not site or site.name in EVERY_NETWORK:
        raise wrong("site", advice='leads nowhere. Write one address, such as "192.168.1.20".')
    return str(site).removeprefix("://")


def _origin(typed: str) -> str:
    # A page from a file calls itself "null", and so can a page from any site.
    if re.match(r"null$|file:|[/~]|[a-z]:\\", typed, re.I):
        raise wrong(
            "site",
            advice="is a file, which has no address. Serve its folder with "
            '`python3 -m http.server 4455`, and write "http://localhost:4455".',
        )
    if typed.isdigit():
        raise wrong("site", advice=f'is only a port. Write "http://localhost:{typed}".')
    return str(_typed_site(typed, "http://localhost:4455"))


def _with_schemes(origins: tuple[str, ...]) -> tuple[str, ...]:
    """One that was written without a scheme stands for both."""
    return tuple(
        str(site_of(scheme + origin))
        for origin in origins
        for scheme in (USUAL_PORTS if origin.startswith("://") else [""])
    )


Name = Annotated[str, line(2000), AfterValidator(_name)]
Origin = Annotated[str, line(2000), AfterValidator(_origin)]


@section
@dataclass(frozen=True)
class WebConfig:
    host: Annotated[str, line(LONGEST_NAME), AfterValidator(_host)] = "0.0.0.0"
    port: Annotated[int, Between(0, 65535)] = 8023
    names: Annotated[tuple[Name, ...], several(0, MOST_SITES)] = ()
    origins: Annotated[
        tuple[Origin, ...], several(0, MOST_SITES), AfterValidator(_with_schemes)
    ] = ()
    address: Annotated[str, line(2000), AfterValidator(_address)] | None = None

    def __post_init__(self) -> None:
        """The table answers to the name that its QR code leads to."""
        if (site := site_of(self.address or "")) and site.name not in self.names:
            object.__setattr__(self, "names", (*self.names, site.name))
