"""Level codes: a level spelt out in letters and digits, for links and bug reports.

A code is `L`, the version's digit, the level's bits in base 62, and a check of three letters.
"""

import itertools
import re
import string
from collections.abc import Iterator
from urllib.parse import unquote

from levelsmith.core.errors import InputError, quoted
from levelsmith.puzzle.codes.bits import DamageError
from levelsmith.puzzle.codes.levels import level_bits, read_bits
from levelsmith.puzzle.level import Level, check_one_level

CODE_VERSION = 1
LONGEST_CODE = 2**21
# A code is so much smaller than its level that a file's size is no bound on memory.
MOST_CELLS_IN_FILE = 2**22

# No dash or underscore: a double click selects the whole code, and chat programs leave it alone.
_LETTERS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_VALUES = {letter: value for value, letter in enumerate(_LETTERS)}
_BASE = len(_LETTERS)
# Up to 21 letters hold six bits each, less one.
_BLOCK_LETTERS, _BLOCK_BITS = 21, 125
# Read as one number, a code is a multiple of this prime. No wrong letter or swap keeps it one.
_CHECK_LETTERS, _CHECK_PRIME = 3, 238_321

_WRAPPING = "\"'`<>()[]*.,;“”‘’"  # noqa: RUF001
_SPACE = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]+")
_LINK = re.compile(r"[a-zA-Z]{2,20}:[/\\]|[^?#]*[?#].*L\d")
_CODE_IN_TEXT = re.compile(r"(?<![^\W_])L[0-9][0-9A-Za-z]{4,}")
_TYPED_CODE = re.compile(r"[Ll]\d[^./\\]{4,}")


def to_code(level: Level) -> str:
    """The code of a level's board, moves and pieces, in their order and where they lie.

    Colours, pivots, the grade and the seed are not in it.
    """
    check_one_level(level)
    bits = level_bits(level)
    blocks = [f"L{CODE_VERSION}"]
    for start in range(0, len(bits), _BLOCK_BITS):
        block = bits[start : start + _BLOCK_BITS]
        count = len(block) // 6 + 1
        blocks.append(_spelt(int(block.ljust(6 * count - 1, "0"), 2), count))
    body = "".join(blocks)
    _check_length(len(body) + _CHECK_LETTERS)
    return body + _spelt(-_remainder(body + "0" * _CHECK_LETTERS) % _CHECK_PRIME, _CHECK_LETTERS)


def from_code(text: str) -> Level:
    """The level of a code, which may stand in a link or hold stray white space."""
    code = _code_in(text)
    name = f"the level code {quoted(code)}"
    if stray := re.search("[^0-9A-Za-z]", code):
        raise InputError(f"{name} has {quoted(stray[0])}; a code has only letters and digits")
    if not re.match("L[0-9]", code):
        raise InputError(f"{quoted(code)} is not a level code; one starts with L{CODE_VERSION}")
    try:
        if _remainder(code):
            raise DamageError
        if int(code[1]) > CODE_VERSION:
            raise InputError(f"{name} is of version {code[1]}; upgrade Levelsmith to read it")
        if int(code[1]) != CODE_VERSION:
            raise DamageError
        return read_bits(_bits_of(code[2:-_CHECK_LETTERS]))
    except DamageError:
        raise InputError(
            f"{name} is mistyped or cut short; copy all of it again, with its capitals"
        ) from None


def looks_like_code(text: str) -> bool:
    """Whether a text that names no file was meant as a code or as a link to one."""
    bare = _SPACE.sub("", text)
    return bool(_TYPED_CODE.fullmatch(bare.strip(_WRAPPING)) or _is_link(bare))


def is_list_of_codes(text: str) -> bool:
    """Whether a file's text is meant as codes, one to a line."""
    if re.match(r"\s*[{\[]", text):
        return False
    # More than the first line, so that a damaged one is reported as such.
    return any(looks_like_code(entry) for _, entry in itertools.islice(_entries(text), 3))


def from_codes(text: str) -> list[Level]:
    """The levels of codes or links, one to a line. Blank lines and `#` comments are skipped."""
    levels, cells = [], 0
    for number, entry in _entries(text):
        try:
            levels.append(from_code(entry))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
        cells = cells_so_far(cells, levels[-1])
    return levels


def cells_so_far(before: int, level: Level) -> int:
    """The cells of a file of codes with one more level. Refuses more than a file may hold."""
    cells = before + _cells_counted(level)
    if cells > MOST_CELLS_IN_FILE:
        raise InputError(f"{_file_limit()}; split it, or use .jsonl")
    return cells


def check_room_for_codes(count: int, board_cells: int) -> None:
    """Refuse more generated levels than a file may hold, on a board of so many cells."""
    if count > (room := MOST_CELLS_IN_FILE // board_cells):
        raise InputError(f"{_file_limit()}, so no more than {room:,} of these; use .jsonl")


def _file_limit() -> str:
    return f"a file of codes holds {MOST_CELLS_IN_FILE:,} cells at most"


def _cells_counted(level: Level) -> int:
    """The cells that it lists, where two parts of one cell count once. So a generated level counts
    as its board however it is cut, and the room in a file is known before any level is made."""
    listed = len(level.blocked) + sum(len(piece.cells) for piece in level.pieces)
    return min(listed, max(level.width * level.height, listed // 2))


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """Each line that holds more than a comment, with its number."""
    number, start = 1, 0
    for line in re.finditer(r"\S[^\r\n]*", text):
        before, start = text[start : line.start()], line.end()
        number += before.count("\n") + before.count("\r") - before.count("\r\n")
        if entry := re.split(r"(?:^|\s)#", line[0][: LONGEST_CODE + 1], maxsplit=1)[0]:
            yield number, entry


def _is_link(text: str) -> bool:
    return bool(_LINK.match(text.lstrip(_WRAPPING)))


def _check_length(letters: int) -> None:
    if letters > LONGEST_CODE:
        raise InputError(f"a level code has {LONGEST_CODE:,} letters at most")


def _code_in(text: str) -> str:
    _check_length(len(text))
    bare = _SPACE.sub("", text).strip(_WRAPPING)
    if not _is_link(bare):
        return bare
    found: list[str] = _CODE_IN_TEXT.findall(_SPACE.sub("", unquote(bare)))
    sound = {code for code in found if not _remainder(code)}
    if len(sound) > 1:
        raise InputError(f"the link {quoted(bare)} holds {len(sound)} level codes; give one")
    if not found:
        raise InputError(f"the link {quoted(bare)} holds no level code, and nothing is downloaded")
    return max(sound or found, key=len)


def _remainder(letters: str) -> int:
    remainder = 0
    for letter in letters:
        remainder = (remainder * _BASE + _VALUES[letter]) % _CHECK_PRIME
    return remainder


def _spelt(value: int, count: int) -> str:
    return "".join(_LETTERS[value // _BASE**place % _BASE] for place in reversed(range(count)))


def _bits_of(letters: str) -> str:
    blocks = []
    for start in range(0, len(letters), _BLOCK_LETTERS):
        block, value = letters[start : start + _BLOCK_LETTERS], 0
        for letter in block:
            value = value * _BASE + _VALUES[letter]
        bits = 6 * len(block) - 1
        if value >> bits:
            raise DamageError
        blocks.append(f"{value:0{bits}b}")
    return "".join(blocks)
