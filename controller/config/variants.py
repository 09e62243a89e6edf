"""Variant files: the built-in ones and the host's. A file's name is the variant's id.

The host's file keeps its id even if a built-in variant has the same one, since any release may add
such a variant. The built-in one is then listed as `ID.built-in`, which no file can be called.
"""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from controller.config.document import parse, read_as, read_text
from controller.config.errors import ConfigError, printable, quoted, suggestion
from controller.engine.fields import as_id
from controller.engine.variant import Variant
from controller.games.known import DEFAULT_GAME, RULESETS

DEFAULT_VARIANT = next(iter(RULESETS[DEFAULT_GAME].built_in))
BUILT_IN_SUFFIX = ".built-in"
MAX_HOST_VARIANTS = 100
MAX_ID = 40
# Editors may add .txt and the like unasked. A .bak or .old file was set aside, so is ignored.
ENDING = re.compile(r"\.toml(\.(txt|rtf|docx?|odt))?$", re.IGNORECASE)


def built_in() -> dict[str, Path]:
    return {id: path for each in RULESETS.values() for id, path in each.built_in.items()}


class Unusable(NamedTuple):
    """A file in the host's folder that gives no variant."""

    file: str
    why: str
    misnamed: bool = False


class Variants(dict[str, Variant]):
    """The variants that can be played, by id."""

    def __init__(self, hosts_ids: Collection[str] = ()) -> None:
        for id, path in built_in().items():
            listed = id + BUILT_IN_SUFFIX if id in hosts_ids else id
            self[listed] = _read_built_in(path, listed)
        self.unusable: list[Unusable] = []


def usable_variants(folder: Path | None) -> Variants:
    """The built-in variants, then those in the host's folder, which need not exist."""
    if folder is None:
        return Variants()
    try:
        paths = _host_files(folder)
    except ConfigError as error:
        variants = Variants()
        variants.unusable.append(Unusable(folder.name, str(error)))
        return variants
    # A broken file keeps its id, or a typo would swap the host's variant for a built-in one.
    variants = Variants({_id(path.name) for path in paths if _is_toml(path)})
    for path in paths:
        if not _is_toml(path):
            why = f"{path}: its name must end in .toml. Save it as plain text, named {path.stem}."
            variants.unusable.append(Unusable(printable(path.name), printable(why), misnamed=True))
            continue
        try:
            id = _new_id(path, variants)
            variants[id] = _read(path, id)
        except ConfigError as error:
            why = "\n".join(map(printable, str(error).split("\n")))
            variants.unusable.append(Unusable(printable(path.name), why))
    return variants


def load_variants(folder: Path | None = None) -> dict[str, Variant]:
    """Like `usable_variants`, but a broken file is an error."""
    variants = usable_variants(folder)
    for unusable in variants.unusable:
        if not unusable.misnamed:
            raise ConfigError(unusable.why)
    return variants


def find_variant(variants: Mapping[str, Variant], id: str) -> Variant:
    refuse_unusable(variants, id)
    if (listed := listed_id(variants, id)) not in variants:
        raise ConfigError(f"There is no variant {quoted(id)}. {suggestion(as_id(id), variants)}")
    return variants[listed]


def listed_id(variants: Mapping[str, Variant], typed: str) -> str:
    """`ID.built-in` also works while no file of the host's has taken the plain id."""
    id = as_id(typed)
    plain = id.removesuffix(BUILT_IN_SUFFIX)
    return plain if id not in variants and plain in built_in() else id


def as_listed(variants: Mapping[str, Variant], stored: Variant) -> Variant:
    """A variant from the journal. A built-in one is given the id under which it is listed now."""
    plain = stored.id.removesuffix(BUILT_IN_SUFFIX)
    built_in = variants.get(listed_id(variants, plain + BUILT_IN_SUFFIX))
    if built_in is None or variants.get(stored.id) == stored:
        return stored
    return built_in if replace(stored, id=built_in.id) == built_in else stored


def refuse_unusable(variants: Mapping[str, Variant], id: str) -> None:
    """Whoever asks for a variant whose file is broken is told what is wrong with the file."""
    if isinstance(variants, Variants) and as_id(id) not in variants:
        for unusable in variants.unusable:
            if _id(unusable.file) == as_id(id):
                raise ConfigError(unusable.why)


def _host_files(folder: Path) -> list[Path]:
    try:
        paths = sorted(folder.iterdir())
    except FileNotFoundError:
        return []
    except PermissionError:
        raise ConfigError(f"{folder}: permission denied. Run the command with sudo.") from None
    except OSError as error:
        raise ConfigError(f"{folder}: {error.strerror}. It must be a folder.") from None
    # Editors and Macs leave hidden companions, such as ._mine.toml.
    files = [path for path in paths if ENDING.search(path.name) and path.name[0] != "."]
    if len(files) > MAX_HOST_VARIANTS:
        raise ConfigError(f"{folder}: more than {MAX_HOST_VARIANTS} variants. Move some away.")
    return files


def _is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def _id(file: str) -> str:
    return as_id(unicodedata.normalize("NFC", ENDING.sub("", file)))


def _new_id(path: Path, variants: Variants) -> str:
    id = _id(path.name)
    if not re.fullmatch(rf"[\w-]{{1,{MAX_ID}}}", id):
        raise ConfigError(
            f"{path}: a variant file's name is its id. "
            f"Rename it, using up to {MAX_ID} letters, digits and hyphens."
        )
    if id in variants:
        raise ConfigError(
            f'{path}: there is already a variant "{id}". Rename the file, say to my-{id}.toml.'
        )
    return id


def _read(path: Path, id: str) -> Variant:
    document = parse(read_text(path), str(path))
    game = as_id(str(document.pop("game", DEFAULT_GAME)))
    if game not in RULESETS:
        raise ConfigError(
            f"{path}: game: {quoted(game)} is not known. {suggestion(game, RULESETS)}"
        )
    return read_as(RULESETS[game].file, document, str(path)).variant(id)


_read_built_in = cache(_read)  # these files do not change while the program runs
