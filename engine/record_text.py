"""The text of records and traces, as people type and save it: encodings, typography, tags and comments."""

import codecs
import re
import unicodedata
from collections.abc import Mapping

from engine.errors import RecordError

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‘’‚‛′", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad", "")
    | {"×": "x", "\u2044": "/", "½": "1/2"}
)

_NAME = r"[A-Za-z0-9][A-Za-z0-9_+#=:-]{0,254}"
_EXACT_TAG = re.compile(rf'\[{_NAME} "(?:[^"\\]+|\\.)*+"\]')
TAG = re.compile(
    rf"""\[[ \t]*(?P<name>{_NAME})[ \t]*
    (?:
        (?P<quote>["'])
        (?P<quoted>(?:
            [^\\"'\n]+
            |\\(?="\](?![^\n]))      # a last backslash that was left unescaped
            |\\.
            |(?!(?P=quote)[ ]?\])["']  # a quote that was left unescaped, unless the bracket follows it
        )*+)
        (?P=quote)[ ]?
        |[ \t](?P<bare>[^"'\[\]\s][^"\[\]\n]*)
    )\]""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r'\\(?:u([0-9a-f]{4})|(["\\]))')
_UNWRITABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_KNOWN = ("Game", "Options", "FEN", "Actions", "Want", "Variant", "SetUp")
ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
"""The tags that every game of a PGN file has, in their order."""
_SPELLING = {name.lower(): name for name in _KNOWN + ROSTER}


def decode(data: bytes) -> str:
    """A file's text, with `\\n` ending its lines and with plain quotes, dashes and spaces.

    A line that is exactly one tag is left alone, so that a name such as O’Brien stays as it was written.
    """
    lines = _LINE_END.split(_characters(data).rstrip("\x1a\0").replace("\r\r\n", "\n"))
    return "\n".join(line if line.isascii() or _EXACT_TAG.fullmatch(line) else plain(line) for line in lines)


def _characters(data: bytes) -> str:
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return data.decode(encoding, "replace")
    head = data[:4096]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) * 8 > len(head):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        # Collections are pasted together from files in both encodings.
        return "".join(map(_utf8_or_windows, data.splitlines(keepends=True)))


def _utf8_or_windows(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")


def plain(text: str) -> str:
    """Undoes a word processor's typography."""
    return unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY))


def quoted(text: str) -> str:
    """A user's text, short and safe to put in a message."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def read_tag(match: re.Match[str]) -> tuple[str, str]:
    """The name and value that `TAG` found."""
    name = _SPELLING.get(match["name"].lower(), match["name"])
    if match["bare"]:
        return name, match["bare"].strip()
    return name, _ESCAPE.sub(lambda it: it[2] or chr(int(it[1], 16)), match["quoted"])


def write_tags(tags: Mapping[str, str]) -> str:
    """A line a tag. `decode` and `split_tags` give any value back as it was."""
    lines = []
    for name, value in tags.items():
        if not re.fullmatch(_NAME, name):
            raise RecordError(f"{quoted(name)} cannot name a tag: use letters, digits and underscores")
        escaped = _UNWRITABLE.sub(lambda it: f"\\u{ord(it[0]):04x}", re.sub(r'["\\]', r"\\\g<0>", value))
        lines.append(f'[{name} "{escaped}"]\n')
    return "".join(lines)


def split_tags(text: str) -> tuple[dict[str, str], list[tuple[int, str]]]:
    """The tags, and every other line that says anything, with its number and without its comment."""
    tags: dict[str, str] = {}
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not (rest := line.strip()):
            continue
        at = 0
        while rest.startswith("[", at):
            match = TAG.match(rest, at)
            if match is None:
                raise RecordError(f'line {number}: {quoted(rest[at:])} is not a tag: write it as [Name "value"]')
            name, value = read_tag(match)
            if name == "Game" and name in tags and lines:
                raise RecordError(f"line {number}: a second game begins, and a record holds only one")
            if tags.setdefault(name, value) != value:
                raise RecordError(f"line {number}: the tag {name} is given twice, with different values")
            at = match.end()
            while rest[at : at + 1].isspace():
                at += 1
        if said := rest[at:].partition("#")[0].strip():
            lines.append((number, said))
    return tags, lines
