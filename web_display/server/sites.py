"""Which names the table answers to, which sites' pages may use it, and what a proxy may tell it."""

from contextlib import suppress
from ipaddress import ip_address

from flask import Response, current_app, request
from werkzeug.exceptions import Forbidden

from controller.config.web import Site, WebConfig, site_of
from controller.language import _, all_of

# Nobody can register a name under these, so no outside site can point one at the table.
LOCAL_DOMAINS = (".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")
OPEN_TO_ORIGINS = ("/api/state", "/api/events")
SETTINGS = {"names": "[web] names", "origins": "[web] origins"}  # the same in every language


def web_config() -> WebConfig:
    web: WebConfig = current_app.config["WEB"]
    return web


def from_loopback() -> bool:
    return ip_address(request.remote_addr or "0.0.0.0").is_loopback


def check_site() -> None:
    _hear_proxy()
    for header in ("Host", "X-Forwarded-Host"):
        site = _site_in(header)
        if header in request.headers and not (site and _answers_to(site.name)):
            raise _unknown_name(site)
    if request.origin is None:  # browsers name it on every POST; scripts name none
        return
    page = site_of(request.origin)
    if page and _is_same_origin() and not _answers_to(page.name):
        raise _unknown_name(page)
    if not (page and page.scheme):
        advice = _(
            "A page from a file or another site cannot use this table. Serve it at an "
            "address, and add that to %(origins)s in table.toml."
        )
        raise Forbidden(advice % SETTINGS)
    if not (_is_own(page) or _may_read()):
        raise _another_site(page)


def share_with_origins(response: Response) -> Response:
    """Never with credentials, though these two routes take none."""
    if request.path in OPEN_TO_ORIGINS:
        response.vary.add("Origin")
    if _may_read():
        response.access_control_allow_origin = request.origin
        response.headers["Access-Control-Expose-Headers"] = "Retry-After"
        if request.method == "OPTIONS":
            response.headers["Access-Control-Allow-Headers"] = "*"
            response.headers["Access-Control-Allow-Private-Network"] = "true"
    return response


def address_bar() -> Site:
    """The address in the browser's bar. A proxy may hide it, so the page passes it as `at`."""
    page = site_of(request.args.get("at", ""))
    return page if page and page.scheme and _answers_to(page.name) else _asked_for()


def _hear_proxy() -> None:
    # A sender who lies about the scheme spoils only their own QR code.
    if _first("X-Forwarded-Proto").lower() == "https":
        request.scheme = "https"
    # A false address would evade the limits, so only a proxy on this computer is believed.
    # The last address in the list is the one that the proxy saw.
    if from_loopback():
        with suppress(ValueError):
            sender = ip_address(request.headers.get("X-Forwarded-For", "").split(",")[-1].strip())
            request.remote_addr = str(getattr(sender, "ipv4_mapped", None) or sender)


def _first(header: str) -> str:
    return request.headers.get(header, "").partition(",")[0].strip()


def _site_in(header: str) -> Site | None:
    """Not `request.host`, which blanks a name with an underscore. Routers hand those out."""
    host = _first(header)
    return None if "/" in host else site_of(f"{request.scheme}://{host}")


def _asked_for() -> Site:
    return (
        _site_in("X-Forwarded-Host")
        or _site_in("Host")
        or Site(request.scheme, "localhost", int(request.environ["SERVER_PORT"]))
    )


def _answers_to(name: str) -> bool:
    numeric = ":" in name or name.rpartition(".")[2].isdigit()
    return numeric or "." not in name or name.endswith(LOCAL_DOMAINS) or name in web_config().names


def _is_same_origin() -> bool:
    return request.headers.get("Sec-Fetch-Site") == "same-origin"


def _is_own(page: Site) -> bool:
    """Whether the page came from the table, though a proxy may have changed the scheme or Host."""
    if "Sec-Fetch-Site" in request.headers:  # the browser's own word, given over HTTPS
        return _is_same_origin()
    asked = _asked_for()
    if page.name == asked.name:
        return page.port == asked.port and page.scheme in (asked.scheme, "https")
    # Plain HTTP on another port is some other program on the table's computer.
    through_proxy = page.scheme == "https" or page.port is None
    return through_proxy and page.name in web_config().names and not _is_listed(page)


def _is_listed(page: Site | None) -> bool:
    return str(page) in web_config().origins


def _may_read() -> bool:
    reading = request.method in ("GET", "HEAD", "OPTIONS") and request.path in OPEN_TO_ORIGINS
    return reading and _is_listed(site_of(request.origin or ""))


def _unknown_name(site: Site | None) -> Forbidden:
    advice = _(
        "The table does not answer to this name. Open it by its IP address, or add "
        "%(name)s to %(names)s in table.toml and restart it."
    )
    return Forbidden(advice % (SETTINGS | {"name": f'"{site.name if site else "…"}"'}))


def _another_site(page: Site) -> Forbidden:
    if request.path in OPEN_TO_ORIGINS and not _is_listed(page):
        advice = _(
            "A page from another site cannot read this table. To let it, add "
            "%(origin)s to %(origins)s in table.toml and restart the table."
        )
    else:
        advice = _(
            "A page from another site cannot use this table: %(origins)s in table.toml opens "
            "only %(routes)s. If this is the table's own address, add %(name)s to %(names)s, "
            "and have the proxy pass the name on."
        )
    named = {"origin": f'"{page}"', "name": f'"{page.name}"', "routes": all_of(OPEN_TO_ORIGINS)}
    return Forbidden(advice % (SETTINGS | named))
