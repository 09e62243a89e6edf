"""Parts of a page that are the same on every phone are rendered for the first, and then reused."""

from collections.abc import Callable

from controller.language import spoken


class Once:
    """In a template: `{% call once(name, source) %}`, around what depends on `source` alone.

    Whatever is inside goes to every phone, so it must not read anything of one seat's.
    """

    def __init__(self) -> None:
        self._latest: dict[tuple[str, str], tuple[object, str]] = {}

    def __call__(self, name: str, source: object, caller: Callable[[], str]) -> str:
        key = name, spoken()
        latest = self._latest.get(key)
        if not latest or latest[0] is not source:
            latest = self._latest[key] = source, caller()
        return latest[1]
