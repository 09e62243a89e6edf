from collections.abc import Iterable

from controller.words.language import _


def all_of(words: Iterable[object]) -> str:
    *most, last = map(str, words)
    if not most:
        return last
    return _("%(most)s and %(last)s") % {"most": ", ".join(most), "last": last}


def one_of(words: Iterable[object]) -> str:
    *most, last = map(str, words)
    if not most:
        return last
    return _("%(most)s or %(last)s") % {"most": ", ".join(most), "last": last}
