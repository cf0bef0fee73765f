"""Removing the tags that lie within a codec's own data, where a change of container leaves them."""

import re

from lecturesearch.errors import UnreadableError

# An H.264 message in which a camcorder notes its model, the date and its place, with each picture.
_CAMERA_NOTE = re.compile(
    rb"\x06\x05\xff*.\x17\xee\x8c\x60\xf8\x4d\x11\xd9\x8c\xd6\x08\x00\x20\x0c\x9a\x66", re.DOTALL
)
_BEFORE_PICTURE = 4096  # bytes at the head of a packet, where such messages lie
_START_CODE = b"\0\0\1"
_NO_COMMENTS = b"\x03vorbis" + bytes(8) + b"\x01"


def without_camera_note(packet: memoryview, *, has_start_codes: bool) -> bytes | None:
    """A packet of H.264 less the camcorder's note, or `None` if it has none.

    The units in a packet begin with start codes, or else with their size in four bytes.
    """
    if not (found := _CAMERA_NOTE.search(packet[:_BEFORE_PICTURE])):
        return None
    data, at = bytes(packet), found.start()
    if has_start_codes:
        end = data.find(_START_CODE, at)
        return data[: at - 3] + (data[end:] if end > 0 else b"")
    return data[: at - 4] + data[at + int.from_bytes(data[at - 4 : at]) :]


def without_comments(headers: bytes) -> bytes:
    """Vorbis's three headers, with the second one, which holds the tags, made empty."""
    # A count, the first header's size, and the second's as a sum of bytes.
    if not (sizes := re.match(rb"\x02\x1e(\xff*.)", headers, re.DOTALL)):
        raise UnreadableError("has Vorbis headers that cannot be read")
    second = sizes.end() + 30
    first, third = headers[sizes.end() : second], headers[second + sum(sizes[1]) :]
    return bytes([2, 30, len(_NO_COMMENTS)]) + first + _NO_COMMENTS + third
