"""whisper.cpp's full JSON lists tokens, and a token may end in the middle of a character."""

import codecs
import re

_OPENING = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"systeminfo"')
# Only a token has its text first.
_TOKEN = re.compile(rb'(\{\s*+"text": ?")([^"\x80-\xff]*+[\x80-\xff][^"]*+)')


def with_whole_characters(data: bytes) -> bytes:
    """The file with each split character moved into the token that completes it.

    Any other file is returned as it is.
    """
    if not _OPENING.match(data):
        return data
    # Tokens only time the words, so a piece that nothing completes costs no speech.
    decoder = codecs.getincrementaldecoder("utf-8")("ignore")

    def whole(token: re.Match[bytes]) -> bytes:
        return token[1] + decoder.decode(token[2]).encode()

    return _TOKEN.sub(whole, data)
