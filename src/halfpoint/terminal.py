"""Make text from users' files safe to print."""

import re


def printable(text: str, keep: str = "") -> str:
    """The text with a mark in place of each control character, other than those to `keep`."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda c: c[0] if c[0] in keep else "\ufffd", text)
