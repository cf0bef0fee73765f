"""Where a file's own bytes say that its sound ends, which FFmpeg does not tell."""

from pathlib import Path
from typing import BinaryIO, Literal

from lecturesearch.speech import mp3

_LONGEST_OGG_PAGE = 65_307
_UNKNOWN_SIZE = 0x7FFF0000  # and above: what a recorder writes before it knows
_ORDERS: dict[bytes, Literal["little", "big"]] = {b"RIFF": "little", b"FORM": "big"}
_ASF_PROPERTIES = bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")
_HEAD = 65_536  # bytes in which a header is looked for


def ends_early(path: Path, kind: str) -> bool:
    """Whether the file stops short of what its framing promises. `kind` is FFmpeg's name for it.

    FFmpeg takes the length of these kinds from what is there, so it sees nothing missing.
    """
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(_HEAD)
        if kind == "avi":
            return size < _end_of_parts(file)
        if order := _ORDERS.get(head[:4]):  # WAV and AIFF
            return size < int.from_bytes(head[4:8], order) < _UNKNOWN_SIZE
        if kind == "asf" and (at := head.find(_ASF_PROPERTIES)) >= 0:
            is_broadcast = int.from_bytes(head[at + 88 : at + 89]) & 1  # its size is then void
            promised = int.from_bytes(head[at + 40 : at + 48], "little")
            return not is_broadcast and size < 0.95 * promised  # the index may be left off
        if kind == "caf":
            return size < _end_of_chunks(file)
        if kind == "ogg":
            file.seek(max(0, size - _LONGEST_OGG_PAGE))
            tail = file.read()
            page = tail[tail.rfind(b"OggS\0") :]
            return len(page) < 27 or len(page) < 27 + page[26] + sum(page[27 : 27 + page[26]])
    # A tag at the end shows that the end is there.
    return kind == "mp3" and before_tags(path) == size and mp3.ends_inside_a_frame(path)


def before_tags(path: Path) -> int:
    """The file's size without the ID3, APE and Lyrics3 tags that taggers add to its end."""
    end = path.stat().st_size
    with path.open("rb") as file:
        while 0 < (size := _last_tag_size(file, end)) <= end:
            end -= size
    return end


def _last_tag_size(file: BinaryIO, end: int) -> int:
    file.seek(start := max(0, end - 355))
    tail = file.read(end - start)
    if tail[-32:-24] == b"APETAGEX":
        has_header = tail[-9] >> 7
        return int.from_bytes(tail[-20:-16], "little") + 32 * has_header
    if tail.endswith(b"LYRICS200") and tail[-15:-9].isdigit():
        return int(tail[-15:-9]) + 15
    if tail[-10:-6] == b"3DI\x04":
        return mp3.id3_size(tail[-10:]) + 10
    if tail[-128:-125] == b"TAG":
        return 355 if tail.startswith(b"TAG+") else 128
    return 0


def _end_of_parts(file: BinaryIO) -> int:
    """Where an AVI file's last part should end. It has one for about each gigabyte."""
    file.seek(end := 0)
    while (header := file.read(8)).startswith(b"RIFF"):
        if (size := int.from_bytes(header[4:], "little")) >= _UNKNOWN_SIZE:
            break
        file.seek(end := end + 8 + size)
    return end


def _end_of_chunks(file: BinaryIO) -> int:
    """Where a CAF file's last chunk should end. A size of -1 stands for all that follows."""
    file.seek(end := 8)
    while len(header := file.read(12)) == 12:
        if not 0 <= (size := int.from_bytes(header[4:], signed=True)) < 2**40:
            break
        file.seek(end := end + 12 + size)
    return end
