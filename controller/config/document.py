"""TOML files, as editors really save them, read into dataclasses that declare their keys."""

import codecs
import re
import tomllib
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from controller.config.errors import ConfigError, printable, quoted, suggestion
from controller.engine.fields import adapter, as_id
from controller.file_keys import example

T = TypeVar("T")

MAX_BYTES = 64 * 1024
MAX_DEPTH = 8
MAX_WORD = 200  # Python refuses to print a number of thousands of digits
UNKNOWN_KEY = "unexpected_keyword_argument"

# The parser recurses on brackets, and its memory grows as the square of a dotted key's length.
_STRING_OR_COMMENT = re.compile(r"""#.*|"(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?""")
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]+){{{MAX_DEPTH}}}")
_HEADING = re.compile(r"\s*+\[++\s*+(\w++)[\w.]*+\s*+\]*+\s*+(#.*)?")
_LISTS = ("seat", "cue")  # the [[list]] sections, for advice on a file that does not parse
# A line that may hold a password or a token, by its section or by its own words.
_SECRET_SECTIONS = ("mqtt", "cue", "cues")
_SECRET_WORDS = re.compile(r"password|mqtt|\b(url|body|cue)\b|://", re.IGNORECASE)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except PermissionError:
        raise ConfigError(
            f"{path}: permission denied. Run the command with sudo, or let this user read the file."
        ) from None
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}. Check the path.") from None
    _check_size(len(raw), str(path))
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise ConfigError(f"{path}: line {line} is not UTF-8. Save the file as UTF-8.") from None
    return _plain(text)


def parse(text: str, name: str) -> dict[str, Any]:
    _check_size(len(text), name)
    text = _plain(text)
    _check_shape(text, name)
    try:
        document: dict[str, Any] = _one_spelling(tomllib.loads(text), name)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ConfigError(_syntax_advice(text, name, str(error))) from None
    return document


def read_as(kind: type[T], document: dict[str, Any], name: str, context: object = True) -> T:
    empty: dict[str, Any] = {key: {} for key, hint in _keys(kind).items() if is_dataclass(hint)}
    try:
        made: T = adapter(kind).validate_python(empty | document, context=context)
    except ValidationError as invalid:
        # A misspelt key is the likely cause of a missing one.
        error = min(invalid.errors(), key=lambda each: each["type"] != UNKNOWN_KEY)
        raise ConfigError(f"{name}: {_explain(kind, error)}") from None
    return made


def advice(error: ErrorDetails) -> str:
    """What is wrong with a value, and what to write instead."""
    given, args = quoted(error["input"]), error.get("ctx", {})
    match error["type"], args.get("why"):
        case "whole" | "number" as kind, _:
            wanted = "a whole number" if kind == "whole" else "a number of seconds"
            unquoted = ", without quotes" if isinstance(error["input"], str) else ""
            allowed = f"{wanted} from {args['least']} to {args['most']}{unquoted}"
            return f"{given} is not allowed. Write {allowed}. {args['advice']}".strip()
        case "secret", _:
            return str(args["advice"])
        case "flag", _:
            return f"{given} is neither on nor off. Write true or false."
        case "line", "type":
            return f"{given} is not text. Put it in quotes."
        case "line" | "name", "length":
            return f"{given} does not fit. Use 1 to {args['most']} characters."
        case "line" | "name", _:
            return f"{given} holds a control or invisible character. Remove it."
        case "choice", _:
            word = as_id(str(error["input"]))
            return f"{given} is not known. {suggestion(word, args['choices'], args['advice'])}"
        case "several", _:
            least, most = args["least"], args["most"]
            wanted = f"exactly {most}" if least == most else f"{least} to {most}"
            return f"{args['count']} given. List {wanted}, in square brackets."
    return f"{given} {args['advice']}"


def _explain(top: type, error: ErrorDetails) -> str:
    kind, (*path, key) = error["type"], [part for part in error["loc"] if part != "[key]"] or [""]
    if kind in ("mistake", "dataclass_type", "dict_type", "tuple_type"):  # of a whole section
        path, key = [*path, key], ""
    elif isinstance(key, int):  # one of a list's values
        *path, key = path
    if path[1:]:
        where = f"{path[0]} {int(path[1]) + 1}: "
    else:
        where = f"[{path[0]}] " if path and path[0] else ""
    keys = _keys(_keys(top)[str(path[0])] if where else top)
    match kind:
        case "mistake":
            return where + str(error.get("ctx", {})["advice"])
        case "dataclass_type" | "dict_type" | "tuple_type":
            title = _title(top, str(path[0]))
            if title.startswith("[["):
                return f"{path[0]} must be a list of sections. Start each with {title}."
            return f"{path[0]} must be a section. Start it with {title}."
        case "missing":
            sample = next((a for a in get_args(keys[str(key)]) if isinstance(a, example)), None)
            remedy = f"a line such as: {key} = {sample}" if sample else f"a section: [{key}]"
            return f"{where}{key} is missing. Add {remedy}"
        case _ if kind == UNKNOWN_KEY:
            homes = [name for name, hint in _keys(top).items() if key in _keys(hint)]
            titles = " or ".join(_title(top, home) for home in homes)
            remedy = f"Move it under {titles}." if homes else suggestion(str(key), keys)
            return f"{where}{quoted(key)} is not a known key. {remedy}"
    return f"{where}{key}: {advice(error)}"


def _keys(hint: Any) -> dict[str, Any]:
    """The keys of the section that a type describes, with their own types."""
    if is_dataclass(hint):
        return {field.name: field.type for field in fields(hint)}
    return _keys(get_args(hint)[0]) if get_args(hint) else {}


def _title(top: type, name: str) -> str:
    hint = _keys(top)[name]
    kind = get_args(hint)[0] if get_origin(hint) is Annotated else hint
    return f"[[{name}]]" if get_origin(kind) is tuple else f"[{name}]"


def _one_spelling(value: Any, name: str) -> Any:
    """Write every key in lower case, with underscores."""
    if isinstance(value, list):
        return [_one_spelling(each, name) for each in value]
    if not isinstance(value, dict):
        return value
    folded = {}
    for key, each in value.items():
        if (spelling := re.sub("[- ]", "_", key.lower())) in folded:
            raise ConfigError(f"{name}: {quoted(key)} is set twice. Remove one.")
        folded[spelling] = _one_spelling(each, name)
    return folded


def _plain(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def _check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise ConfigError(
            f"{name}: larger than {MAX_BYTES // 1024} KB. Check that this is the right file."
        )


def _check_shape(text: str, name: str) -> None:
    depth = 0
    for number, line in enumerate(_STRING_OR_COMMENT.sub("s", text).split("\n"), 1):
        deepest = depth
        for bracket in re.findall(r"[\[\]{}]", line):
            depth += 1 if bracket in "[{" else -1
            deepest = max(deepest, depth)
        if deepest > MAX_DEPTH or _LONG_KEY.search(line):
            raise ConfigError(
                f"{name}: line {number} nests more than {MAX_DEPTH} deep. "
                "Close its brackets, and put text in quotes."
            )
        if max(map(len, re.split(r"\W", line))) > MAX_WORD:
            raise ConfigError(
                f"{name}: line {number} has a key or number of over {MAX_WORD} characters. "
                "Shorten it."
            )


def _syntax_advice(text: str, name: str, complaint: str) -> str:
    found = re.fullmatch(r"(.*) \(at line (\d+), column \d+\)", complaint, re.DOTALL)
    lines = text.rstrip("\n").split("\n")
    number = min(int(found[2]), len(lines)) if found else len(lines)
    cause = found[1] if found else complaint.partition(" (at ")[0]
    written = lines[number - 1].strip(" \t")[:80].replace("\t", " ")
    line = printable(written)
    headings = [each[1].lower() for each in map(_HEADING.fullmatch, lines[:number]) if each]
    section = headings[-1] if headings else ""
    is_heading = bool(_HEADING.fullmatch(line))
    if line != written:
        remedy = 'The "?" is an invisible character, such as a no-break space. Retype the line.'
    elif line.startswith("```"):
        remedy = "Delete the lines of backticks, which came along with the pasted text."
    elif re.search("[“”‘’«»]", line):
        remedy = 'Use straight quotes: "like this".'
    elif re.search("[−–—]", line):
        remedy = "Write a minus sign as a plain hyphen: -14."
    elif is_heading and section in _LISTS:
        remedy = f"Start every {section} with [[{section}]], in double brackets."
    elif re.search("overwrite|twice", cause):
        remedy = "It is set twice: remove one."
    elif line.count('"') > 2 and re.search('= *"{', line):
        remedy = """Put JSON in single quotes: '{"like": "this"}'."""
    else:
        remedy = "Write key = value, with text in quotes, and close every quote and bracket."
    if not is_heading and (section in _SECRET_SECTIONS or _SECRET_WORDS.search(lines[number - 1])):
        key = re.match(r"[\w-]+ *= *", line)
        line = f"{key[0] if key else ''}… (not shown, as it may hold a secret)"
    return f"{name}: line {number} is not valid TOML ({cause[:80]}).\n    {line}\n{remedy}"
