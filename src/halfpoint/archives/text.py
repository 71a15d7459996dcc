"""Turn bytes into text.

Readers find the structure in the bytes and then decode each value, because a file that was joined
from several exports mixes their encodings.
"""

import codecs
import logging
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from ftfy import guess_bytes

from halfpoint.archives.sources import Document
from halfpoint.errors import InputError

log = logging.getLogger(__name__)

ENCODING_NOTE = (
    "%s is not Unicode, so it is read as Western European, as in %r. "
    "If that is garbled, name the encoding, as in --encoding cp1250."
)


def decode(data: bytes) -> str:
    """Text from UTF-8 or Windows-1252."""
    return data.decode() if data.isascii() else guess_bytes(data)[0]


def decode_file(data: bytes, name: str) -> str:
    """A whole file's text, with a note if its encoding had to be assumed."""
    text = decode(data)
    if not is_unicode(data) and (word := re.search(r"[A-Za-z]*[^\0-~]\w*", text)):
        log.warning(ENCODING_NOTE, name, word[0])
    return text


def is_unicode(data: bytes) -> bool:
    """Whether `decode` can be sure of the text."""
    return data.isascii() or guess_bytes(data)[1].startswith("utf")


def ascii_compatible(document: Document, encoding: str | None) -> Document:
    """The document, turned into UTF-8 if the user named its encoding or it is UTF-16.

    The encoding is for files that are not Unicode: a list remembers it for files of any origin.
    """
    first = next(document.blocks, b"")
    blocks: Iterator[bytes] = chain([first], document.blocks)
    encoding = encoding if first.isascii() or not is_unicode(first) else None
    if encoding or guess_bytes(first[:2])[1] == "utf-16":
        blocks = _as_utf8(blocks, encoding or "utf-16", document.name)
    return replace(document, blocks=filter(None, blocks))


def _as_utf8(blocks: Iterator[bytes], encoding: str, name: str) -> Iterator[bytes]:
    try:
        yield from (text.encode() for text in codecs.iterdecode(blocks, encoding))
    except UnicodeError as error:
        raise InputError(f"{name} can't be read as text: {error}") from None
