"""Where a lecture can be watched on the web, and how each host is told the time to start at."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from lecturesearch.ingest.kinds import RECORDINGS, VIDEOS, suffix_of

TIME = "{t}"  # stands for whole seconds in a link

_YOUTUBE = re.compile(
    r"https?://(?:youtu\.be/|(?:\w+\.)?youtube(?:-nocookie)?\.com/"
    r"(?:watch\?(?:.*&)?v=|embed/|live/|shorts/))([\w-]{11})(?![\w-])",
    re.ASCII,
)


class Hosted(NamedTuple):
    """A lecture that is on the web. Its `link` has `TIME` where the start goes."""

    kind: str  # "youtube", "video" or "audio" if it can be played in the page, and else "link"
    source: str  # a video's id, or an address
    host: str  # as a person calls it
    link: str


def hosted(address: str) -> Hosted:
    """Recognise the host of a lecture's web address, and so how to play it from a given time."""
    if video := _YOUTUBE.match(address):
        link = f"https://www.youtube.com/watch?v={video[1]}&t={TIME}s"
        return Hosted("youtube", video[1], "YouTube", link)
    parts = urlsplit(address)._replace(fragment="")
    page, suffix, host = parts.geturl(), suffix_of(parts.path), parts.hostname or ""

    def starting(*names: str) -> str:
        kept = [pair for pair in parts.query.split("&") if pair and pair.split("=")[0] not in names]
        return parts._replace(query="&".join(kept + [f"{name}={TIME}" for name in names])).geturl()

    if suffix in RECORDINGS:
        return Hosted("video" if suffix in VIDEOS else "audio", page, host, f"{page}#t={TIME}")
    if f".{host}".endswith(".vimeo.com"):
        return Hosted("link", page, "Vimeo", f"{page}#t={TIME}s")
    if "/panopto/" in parts.path.lower():
        return Hosted("link", page, "Panopto", starting("start"))
    if re.search(r"/media/(?:.*/)?\d_\w{8}\b", parts.path):  # Kaltura's MediaSpace
        return Hosted("link", page, "Kaltura", starting("st", "kalturaStartTime"))
    if "kaltura" in host or re.search(r"entry_?id[=/]", page, re.IGNORECASE):
        return Hosted("link", page, "Kaltura", starting("kalturaStartTime"))
    return Hosted("link", page, host, f"{page}#t={TIME}")
