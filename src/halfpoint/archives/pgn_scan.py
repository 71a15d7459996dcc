"""One pass over PGN bytes: where each game's tags lie, and a hash of its moves.

`scan` is plain Python that numba can also compile. A club's file is read by the interpreter in
less time than numba takes to load, and a large archive by the compiled form of the same code.
"""

# Comparisons stay spelt out, as they compile to the fastest code.
# ruff: noqa: SIM109

from functools import cache
from typing import Any

MAX_TAG_BYTES = 1 << 16

# A game's row holds a slot for each wanted tag, then these, counted from the end.
LINE, MOVES, MARKER = -3, -2, -1
NO_MARKER, WHITE_WINS, DRAW, BLACK_WINS, UNFINISHED = range(5)
SOUND, BAD_TAG, LONG_TAG, REPEATED_TAG, OPEN_COMMENT = range(5)
# The first wanted tags are White, Black and Result.
ESSENTIAL_TAGS = 3

# Their product must fit 63 bits: compiled code that overflows gives other hashes than Python's.
_MASK = (1 << 55) - 1
_MULTIPLIER = 129
_PLACE = (1 << 31) - 1  # masked by this, an index can't be negative, which saves a test
# The hash of a game of under about 12 moves, which two players may well repeat, is negative.
_SHORT_GAME = 64
_LF, _CR, _SPACE, _TAB, _QUOTE, _BACKSLASH = b'\n\r \t"\\'
_OPEN_TAG, _CLOSE_TAG, _OPEN_COMMENT, _CLOSE_COMMENT, _OPEN_LINE, _CLOSE_LINE = b"[]{}()"
_SEMICOLON, _PERCENT, _STAR, _DASH, _ZERO, _ONE, _TWO, _UNDERSCORE = b";%*-012_"

# Only pieces, files and ranks are hashed, so that numbering, layout, captures, checks and the
# spelling of castling make no difference. A digit is a rank if it follows a piece or a file.
_PIECE_OR_FILE, _DIGIT, _IN_COMMENT, _STRUCTURE = 1, 2, 8, 16
KINDS = bytes(
    (_PIECE_OR_FILE * (byte in b"abcdefghKQRBN"))
    | (_DIGIT * (byte in b"12345678"))
    | (_IN_COMMENT * (byte in b"\n\r{}]"))
    | (_STRUCTURE * (byte in b"\n\r[{();%*-"))
    for byte in range(256)
)


@cache
def tag_code(name: str) -> int:
    """The number by which `scan` knows a tag's name, whatever its case."""
    code = 0
    for byte in name.encode():
        code = (code * _MULTIPLIER + (byte | 32)) & _MASK
    return code


def scan(
    data: Any, kinds: Any, wanted: Any, line: int, final: bool, games: Any, edges: Any
) -> tuple[int, int, int, int, int]:
    """Fill a row of `games` for each whole game in `data`, which ends with a line break.

    A tag's slot holds k, and its value is `data[edges[k]:edges[k + 1]]`; -1 if it is absent.
    Unless the data is `final`, its last game may go on, and is left for the next call.
    Returns the games filled, the edges used, the byte and line to resume at, and a fault,
    in which case the line is the fault's.
    """
    size = len(data)
    at = 0
    game = -1
    used = 0
    resume, resume_line = 0, line
    moves = length = depth = marker = 0
    first_tag = essentials = run_of_tags = breaks = 0
    in_moves = False

    while at < size:
        byte = data[at]
        if kinds[byte] < _STRUCTURE:
            start, hashed, counted, after_letter = at, moves, length, 0
            kind = kinds[byte]
            # The hot loop, free of branches that depend on the moves.
            while kind < _STRUCTURE:
                keep = (kind | (kind >> 1 & after_letter)) & 1
                mixed = (hashed * _MULTIPLIER + data[at & _PLACE]) & _MASK
                hashed = mixed if keep else hashed
                counted += keep
                after_letter = kind & 1
                at += 1
                kind = kinds[data[at & _PLACE]]
            if depth == 0 and marker == NO_MARKER:
                moves, length = hashed, counted
            while not in_moves and start < at:
                in_moves = _SPACE < data[start] < 128
                start += 1
            continue

        line_start = at == 0 or data[at - 1] == _LF or data[at - 1] == _CR
        at += 1
        if byte == _LF or (byte == _CR and (at == size or data[at] != _LF)):
            line += 1
            breaks += 1
        elif byte == _SEMICOLON or (byte == _PERCENT and line_start):
            while data[at] != _LF and data[at] != _CR:
                at += 1
            breaks -= 1
        elif byte == _OPEN_LINE:
            depth += 1
        elif byte == _CLOSE_LINE:
            depth = max(depth - 1, 0)
        elif byte == _STAR and depth == 0 and marker == NO_MARKER:
            marker, in_moves = UNFINISHED, True
        elif byte == _DASH and depth == 0 and at > 1:
            before, after = data[at - 2], data[at]
            if before == _ONE and after == _ZERO:
                marker = WHITE_WINS
            elif before == _ZERO and after == _ONE:
                marker = BLACK_WINS
            elif (before == _TWO and after == _ONE) or before == 0xBD:  # 0xBD ends a "½"
                marker = DRAW

        elif byte == _OPEN_COMMENT:
            opened, holds_tag = line, False
            while at < size:
                # Only a few bytes matter in a comment, and the data ends with one of them.
                while not kinds[data[at & _PLACE]] & _IN_COMMENT:
                    at += 1
                byte = data[at]
                if byte == _CLOSE_COMMENT:
                    break
                at += 1
                if byte == _LF or (byte == _CR and (at == size or data[at] != _LF)):
                    line += 1
                elif byte == _CLOSE_TAG and data[at - 2] == _QUOTE and line > opened:
                    holds_tag = True
                elif byte == _OPEN_COMMENT and holds_tag:
                    return 0, 0, 0, opened, OPEN_COMMENT
            if at == size and final:
                return 0, 0, 0, opened, OPEN_COMMENT
            at += 1

        elif byte == _OPEN_TAG:
            opening, code = at - 1, 0
            # White space, even a line break, may stand between the parts of a tag.
            while at < size - 1 and data[at] <= _SPACE:
                at += 1
            while 97 <= data[at] | 32 <= 122 or 45 <= data[at] <= 57 or data[at] == _UNDERSCORE:
                code = (code * _MULTIPLIER + (data[at] | 32)) & _MASK
                at += 1
            named = at
            while at < size - 1 and data[at] <= _SPACE:
                at += 1
            if at == size - 1 and not final:
                break
            slot = 0
            while slot < len(wanted) and wanted[slot] != code:
                slot += 1
            if code == 0 or data[at] != _QUOTE:
                among_tags = game >= 0 and not in_moves and code != 0
                cut_short = final and at >= size - 2
                if slot < len(wanted) or (line_start and (among_tags or cut_short)):
                    return 0, 0, 0, line, BAD_TAG
                at = opening + 1
                continue  # a stray bracket among the moves

            # Real files leave quotes unescaped, so a value ends only at a quote and a bracket.
            start = end = at = at + 1
            while True:
                byte = data[at & _PLACE]
                if byte == _LF or byte == _CR:
                    return 0, 0, 0, line, BAD_TAG
                end = at
                at += 1
                if byte == _QUOTE:
                    while at < size - 1 and data[at] <= _SPACE:
                        at += 1
                    if at == size - 1 and not final:
                        return max(game, 0), used, resume, resume_line, SOUND
                    if data[at] == _CLOSE_TAG and (
                        data[end - 1] != _BACKSLASH or data[at + 1] == _LF or data[at + 1] == _CR
                    ):
                        break
                    at = end + 1
            at += 1
            if end - start > MAX_TAG_BYTES:
                return 0, 0, 0, line, LONG_TAG

            # Games without moves end at a blank line, or when their first tag comes again.
            whole = essentials == ESSENTIAL_TAGS
            if game < 0 or in_moves or (whole and (code == first_tag or breaks > 1 < run_of_tags)):
                if game >= 0:
                    games[game, MOVES] = moves if length > _SHORT_GAME else -moves
                    games[game, MARKER] = marker
                game += 1
                resume, resume_line = opening, line
                if game == len(games):
                    return game, used, resume, resume_line, SOUND
                games[game, :] = -1
                games[game, LINE] = line
                moves = length = depth = marker = essentials = run_of_tags = 0
                first_tag, in_moves = code, False
            run_of_tags = 1 if breaks > 1 else run_of_tags + 1
            breaks = 0
            if slot < len(wanted) and games[game, slot] < 0:
                games[game, slot] = used
                edges[used], edges[used + 1] = start, end
                used += 2
                essentials += slot < ESSENTIAL_TAGS
            elif slot < ESSENTIAL_TAGS:
                return 0, 0, 0, line, REPEATED_TAG
            is_plain = start - named == 2 == at - end and data[named] == _SPACE < data[opening + 1]
            if not is_plain:
                for place in range(opening, at):
                    line += data[place] == _LF or (data[place] == _CR and data[place + 1] != _LF)

    if not final:
        return max(game, 0), used, resume, resume_line, SOUND
    if game >= 0:
        games[game, MOVES] = moves if length > _SHORT_GAME else -moves
        games[game, MARKER] = marker
    return game + 1, used, size, line, SOUND
