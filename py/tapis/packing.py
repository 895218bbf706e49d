"""A whole save in the fragment of a link: deflated, in URL-safe Base64."""

import re
import zlib
from binascii import a2b_base64, b2a_base64
from urllib.parse import unquote

from tapis.saves import Damaged


class CutOff(Damaged):
    """The letters are sound as far as they go."""


class TooLarge(Damaged):
    """They unpack to more than was allowed."""


def pack(text: str) -> str:
    packed = zlib.compress(text.encode(), 9)
    letters = b2a_base64(packed).decode().rstrip("=\n").replace("+", "-").replace("/", "_")
    # Messaging apps leave a final dash or underscore out of a link. A spare letter does no harm.
    return letters + ("" if letters[-1].isalnum() else "A")


def unpack(fragment: str, prefix: str, most_bytes: int) -> str:
    """An e-mail may fold a link, and the sentence around it may add a full stop or a bracket.

    >>> unpack("#word%3D" + pack("été") + "%0A).", "#word=", 100)
    'été'
    """
    letters = re.sub(r"[^\w-]", "", unquote(fragment)[len(prefix) :], flags=re.ASCII)
    letters = letters[: -1 if len(letters) % 4 == 1 else None]  # A lone letter holds no byte.
    packed = a2b_base64(letters.replace("-", "+").replace("_", "/") + "=" * (-len(letters) % 4))
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(packed, most_bytes + 1)
        if len(content) > most_bytes:
            raise TooLarge
        if not inflater.eof:
            raise CutOff
        return content.decode()
    except (zlib.error, UnicodeError) as error:
        raise Damaged("deflated UTF-8") from error
