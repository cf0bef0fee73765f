"""yt-dlp's info file. Only the video's page is taken from it, since the rest may be private."""

import msgspec

from lecturesearch.addresses import is_web_address
from lecturesearch.ingest.decode import decode


class _Info(msgspec.Struct):
    webpage_url: str = ""


def downloaded_from(data: bytes) -> str:
    """The web address in an info file, or "" if it has none."""
    try:
        address = msgspec.json.decode(decode(data), type=_Info).webpage_url
    except (msgspec.DecodeError, RecursionError):
        return ""
    return address if is_web_address(address) else ""
