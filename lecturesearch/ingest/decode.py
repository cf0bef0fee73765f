"""From bytes to text. chardet names the encoding, and text that it would garble is refused."""

import re
import unicodedata

import chardet

from lecturesearch.errors import UnreadableError

_ASCII = bytes(range(128))
# Whole runs of UTF-8, without the pairs that a code page often forms by chance, such as "ß“".
_UTF8_RUN = re.compile(
    rb"(?<![\x80-\xff])(?:[\xc2-\xc5\xce-\xd1\xd7-\xd9][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}"
    rb"|\xf0[\x80-\xbf]{3})++(?![\x80-\xff])"
)
_UTF8_BY_CHANCE = 0.08  # share of a code page's bytes beyond ASCII
_NON_LATIN_WORD = re.compile(rb"[^\x00-\x7f\x85\xa0]{4}")  # not a row of dots or no-break spaces
_LEAST_CONFIDENCE = 0.08


def decode(data: bytes) -> str:
    """Bytes as text in Unicode's composed form, with line feeds for line ends.

    Raises `UnreadableError` if they are binary or damaged.
    """
    found = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=True,
    )
    encoding = found["encoding"]
    if encoding is None:
        raise UnreadableError("is binary data, not text")
    try:
        text = data.decode(encoding)
    except UnicodeError as error:
        raise UnreadableError(f"is cut off or damaged: it is not valid {encoding}") from error
    if not text.isascii() and not encoding.lower().startswith("utf"):
        _refuse_garbled(data, found["confidence"])
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)


def _refuse_garbled(data: bytes, confidence: float) -> None:
    """Refuse a file that was only taken for a code page because a stray byte ruled out its own."""
    in_utf8 = sum(map(len, _UTF8_RUN.findall(data)))
    if in_utf8 > _UTF8_BY_CHANCE * len(data.translate(None, _ASCII)):
        try:
            data.decode()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise UnreadableError(
                f"is damaged or mixes encodings: line {line} is not UTF-8, as other text in it is; "
                "mend that line and save the file as UTF-8"
            ) from error
    # Confidence is low for any text with few accents, so it only tells against other scripts.
    if confidence < _LEAST_CONFIDENCE and _NON_LATIN_WORD.search(data):
        raise UnreadableError(
            "is damaged or mixes encodings: no one encoding makes words of it; save it as UTF-8"
        )
