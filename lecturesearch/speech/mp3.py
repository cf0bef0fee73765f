"""The frames of an MP3 file, told from the tags and junk before, between and after them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

_KILOBITS = {  # a second, by whether it is MPEG-1
    True: (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0),
    False: (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0),
}
_RATES = (44_100, 48_000, 32_000, 0)  # Hz in MPEG-1
_DIVISORS = {0xFA: 1, 0xF2: 2, 0xE2: 4}  # of the rate, in layer III of MPEG-1, 2 and 2.5
_ID3 = re.compile(rb"ID3[\x02-\x04]\0.[\0-\x7f]{4}", re.DOTALL)
_FRAME_OR_ID3 = re.compile(rb"\xff|ID3")
_LENGTH_HEADER = re.compile(rb"Xing|Info|VBRI")
_TAGS = (b"ID3", b"TAG", b"APE")
_ENOUGH = 32_768  # bytes, which hold twenty frames or more
_RUN = 3  # frames in a row; fewer may be chance, in a picture or in junk


def frames(data: bytes) -> Iterator[slice]:
    """Where each whole frame lies. The first may be the one that states the length."""
    at, is_in_step = 0, False
    while at < len(data):
        end = at + _frame_size(data[at : at + 3])
        if end > at and _is_run(data, at, 1 if is_in_step else _RUN):
            yield slice(at, end)
            at, is_in_step = end, True
            continue
        skipped = id3_size(data[at : at + 10]) if _ID3.match(data, at) else 1
        found = _FRAME_OR_ID3.search(data, at + skipped)
        at, is_in_step = found.start() if found else len(data), False


def ends_inside_a_frame(path: Path) -> bool:
    """Whether a file that does not state its length stops partway through a frame."""
    with path.open("rb") as file:
        start = file.read(10)
        file.seek(id3_size(start) if _ID3.match(start) else 0)
        head = file.read(_ENOUGH)
        file.seek(max(0, path.stat().st_size - _ENOUGH))
        tail = file.read()
    first, last = next(frames(head), None), max(frames(tail), key=lambda at: at.stop, default=None)
    if not first or not last or _LENGTH_HEADER.search(head[first][:44]):
        return False
    rest = tail[last.stop :]
    return rest.startswith(b"\xff") and len(rest) < max(3, _frame_size(rest[:3]))


def id3_size(header: bytes) -> int:
    """The size of an ID3v2 tag with its ten-byte header, which gives it in seven bits to a byte."""
    return 10 + sum(byte << 7 * place for place, byte in enumerate(reversed(header[6:10])))


def _is_run(data: bytes, at: int, count: int) -> bool:
    """Whether `count` frames begin here, and the last is not cut short by something else."""
    for _ in range(count):
        if not (size := _frame_size(data[at : at + 3])):
            return False
        at += size
    after = data[at : at + 3]
    return at <= len(data) and (after[:1] in (b"", b"\xff") or after in (*_TAGS, bytes(3)))


@lru_cache(maxsize=1024)
def _frame_size(header: bytes) -> int:
    """The size of the frame that begins with these three bytes, or 0 if none does."""
    if len(header) < 3 or header[0] != 0xFF or not (divisor := _DIVISORS.get(header[1] & 0xFE)):
        return 0
    kilobits, rate = _KILOBITS[divisor == 1][header[2] >> 4], _RATES[header[2] >> 2 & 3] // divisor
    if not kilobits or not rate:
        return 0
    samples, padding = 1152 if divisor == 1 else 576, header[2] >> 1 & 1
    return samples * kilobits * 125 // rate + padding
