"""Word and PowerPoint files, which are archives of XML. Only the parts with text are unpacked."""

import posixpath
import zipfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.formats.xml import Element, local_name, parse_xml
from lecturesearch.model import Slide

ZIP_SIGNATURE = b"PK\x03\x04"
MAX_UNPACKED_BYTES = 100_000_000

_SPACING = {"br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
_TITLES = {"title", "ctrTitle"}
_FURNITURE = {"ftr", "hdr", "dt", "sldNum"}


class _Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive, self._left = archive, MAX_UNPACKED_BYTES

    def part(self, name: str) -> Element:
        entry = self._archive.getinfo(name)
        self._left -= entry.file_size
        if self._left < 0:
            raise UnreadableError(f"unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6} MB")
        # Office uses no others, and only with these does zipfile unpack no more than is asked for.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        with self._archive.open(entry) as unpacked:
            return parse_xml(unpacked.read(entry.file_size))

    def links(self, name: str) -> Iterator[tuple[str, str, str]]:
        """The id, the kind and the target's name for each relationship of a part."""
        folder, file = posixpath.split(name)
        for link in self.part(posixpath.join(folder, "_rels", f"{file}.rels")):
            target = posixpath.normpath(posixpath.join("/", folder, link.get("Target", "")))
            yield link.get("Id", ""), posixpath.basename(link.get("Type", "")), target.lstrip("/")

    def main_part(self, root: str) -> tuple[str, Element]:
        name = {kind: target for _, kind, target in self.links("")}["officeDocument"]
        if local_name((part := self.part(name)).tag) != root:
            raise KeyError(root)
        return name, part


@contextmanager
def _opened(file: IO[bytes], kind: str) -> Iterator[_Package]:
    try:
        with zipfile.ZipFile(file) as archive:
            yield _Package(archive)
    except KeyError as error:
        raise UnreadableError(f"is an archive, but not a whole {kind} file") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError) as error:
        raise UnreadableError(
            f"is cut off or damaged: it does not open as a {kind} file"
        ) from error


def word_text(file: IO[bytes]) -> str:
    """The paragraphs of a Word file, parted by blank lines."""
    with _opened(file, "Word") as package:
        _, document = package.main_part("document")
    for unseen in list(document.iter("{*}Fallback", "{*}moveFrom", "{*}tabs")):
        unseen.clear()
    return "\n\n".join(_paragraphs(document))


def powerpoint_slides(file: IO[bytes]) -> Generator[Slide, None, None]:
    """The slides of a PowerPoint file, without what was not shown: hidden parts and notes."""
    with _opened(file, "PowerPoint") as package:
        name, presentation = package.main_part("presentation")
        targets = {link: target for link, _, target in package.links(name)}
        listed = presentation.iterfind("{*}sldIdLst/{*}sldId")
        for page, entry in enumerate(listed, start=1):
            link = {local_name(k): str(v) for k, v in entry.attrib.items() if k != "id"}["id"]
            slide = package.part(targets[link])
            if slide.get("show") not in ("0", "false"):
                yield _slide(page, slide)


def _slide(page: int, slide: Element) -> Slide:
    heading = []
    for unseen in list(slide.iter("{*}Fallback")):
        unseen.clear()
    for name in list(slide.iterfind(".//{*}cNvPr[@hidden]")):
        if name.get("hidden") in ("1", "true"):
            for shape in islice(name.iterancestors(), 1, 2):
                shape.clear()
    for shape in list(slide.iter("{*}sp")):
        roles = {holder.get("type") for holder in shape.iterfind("*/*/{*}ph")}
        if roles & _TITLES:
            heading += _paragraphs(shape)
        if roles & (_TITLES | _FURNITURE):
            shape.clear()
    lines = [line for line in _paragraphs(slide) if line.strip()]
    if not heading and len(lines) > 1:  # a title typed in a plain box
        heading = [lines.pop(0)]
    return Slide(page, " ".join(heading), "\n".join(lines))


def _paragraphs(element: Element) -> list[str]:
    paragraphs: list[list[str]] = [[]]
    for piece in element.iter("{*}p", "{*}t", *(f"{{*}}{name}" for name in _SPACING)):
        name = local_name(piece.tag)
        if name == "p":
            paragraphs.append([])
        else:
            paragraphs[-1].append(_SPACING.get(name) or piece.text or "")
    return ["".join(pieces) for pieces in paragraphs[1:]]
