"""Take lectures off a published site by deleting, which needs no room, settings or templates.

A lecture's page and media go at once, and the build that follows renews the pages that quote it.
If that build fails, those pages go too, and only the other lectures' own pages stay.
"""

import html
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from lecturesearch.addresses import COURSES
from lecturesearch.site.publish import LOCK_FILE, listed, sweep
from lecturesearch.storage.locks import lock_at

_PAGE = '<!doctype html><meta charset="utf-8"><title>{}</title>{}\n'
# It stands in for a page until the links to it are gone. On a full disk, an empty file does.
_STAND_IN = _PAGE.format("Removed", "<p>This lecture is no longer here.</p>").encode()
_TITLE = re.compile(rb"<title>(.*?)(?: \xc2\xb7 |</title>)", re.DOTALL)
_MEDIA = re.compile(rb"media/([\w-]+)")
_HEAD = 1000  # bytes


def lectures_on(out: Path) -> dict[str, str]:
    """The title of each lecture on a site or in its courses, by the page's address."""
    found = {}
    for site in (out, *course_sites(out)):
        for page in lecture_pages(site):
            if not _STAND_IN.startswith(head := _head(site / page)):
                found[(site / page).relative_to(out).as_posix()] = _title(head)
    return found


def course_sites(out: Path) -> list[Path]:
    """The folders of the courses in a portal's site."""
    paths = [] if (out / COURSES).is_symlink() else sorted((out / COURSES).glob("*"))
    return [path for path in paths if not path.is_symlink()]


def lecture_pages(out: Path) -> set[str]:
    """The addresses of a course's lecture pages, and of their stand-ins."""
    return {name for name in _files(out, "lectures/") if (out / name).is_file()}


def stand_ins(out: Path) -> set[str]:
    """The addresses of the lectures that were removed, but that other pages may still quote."""
    return {page for page in lecture_pages(out) if _STAND_IN.startswith(_head(out / page))}


def remove_lectures(out: Path, pages: Collection[str], keep: Collection[str] = ()) -> None:
    """Remove these pages' text, and their media that is not in `keep`. Links to them stay whole."""
    if not pages:
        return
    with lock_at(out / LOCK_FILE).held():
        for page in pages:
            media = {name.decode() for name in _MEDIA.findall((out / page).read_bytes())}
            media.difference_update(keep)
            _delete(out, (n for n in _files(out, "media/") if Path(n).stem in media))
            _replace(out / page, _STAND_IN)


def remove_recordings(out: Path, keep: Collection[str] = ()) -> None:
    """Remove the recordings, except those whose names, without the suffix, are in `keep`."""
    media = (name for name in _files(out, "media/") if not name.endswith((".vtt", ".js")))
    if unwanted := [name for name in media if Path(name).stem not in keep]:
        with lock_at(out / LOCK_FILE).held():
            _delete(out, unwanted)


def take_down(out: Path) -> None:
    """Remove the stand-ins and all that may quote them. The home page becomes a plain list."""
    with lock_at(out / LOCK_FILE).held():
        gone = stand_ins(out)
        kept = ("lectures/", "media/", "static/")
        _delete(out, [*(name for name in _files(out) if not name.startswith(kept)), *gone])
        link = re.compile(
            b"|".join(rb"<a\b[^>]*%b[^>]*>.*?</a>" % re.escape(page).encode() for page in gone),
            re.DOTALL,
        )
        for page in lecture_pages(out) if gone else ():
            if (mended := link.sub(b"", before := (out / page).read_bytes())) != before:
                _replace(out / page, mended)
        if not (lectures := lectures_on(out)):
            _delete(out, _files(out))
        elif "index.html" in listed(out):
            _replace(out / "index.html", _plain_home(lectures))
    with suppress(OSError):  # the list of files names the terms that are gone
        sweep(out, [name for name in listed(out) if (out / name).is_file()])


def is_whole(out: Path) -> bool:
    """Whether there is a site here that has not been taken down."""
    return (out / "search.html").is_file()


def _plain_home(lectures: Mapping[str, str]) -> bytes:
    links = (f'<li><a href="{url}">{html.escape(lectures[url])}</a>' for url in sorted(lectures))
    body = f"<p>Search and the key terms will be back shortly.</p><ul>{''.join(links)}</ul>"
    return _PAGE.format("Lectures", body).encode()


def _files(out: Path, beginning: str = "") -> list[str]:
    """The site may come with someone else's folder, so no link is followed out of it."""
    names = [name for name in listed(out) if name.startswith(beginning)]
    links = {f for f in {name.rpartition("/")[0] for name in names} if f and (out / f).is_symlink()}
    return [name for name in names if name.rpartition("/")[0] not in links]


def _delete(out: Path, names: Iterable[str]) -> None:
    for name in names:
        (out / name).unlink(missing_ok=True)


def _replace(path: Path, data: bytes) -> None:
    """The old content goes even if there is no room for the new."""
    path.unlink(missing_ok=True)
    with suppress(OSError), path.open("xb") as file:
        file.write(data)


def _head(path: Path) -> bytes:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(_HEAD)
    return b""


def _title(head: bytes) -> str:
    found = _TITLE.search(head)
    return html.unescape(found[1].decode(errors="replace")).strip() if found else ""
