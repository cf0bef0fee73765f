"""A row for each caption: Whisper's TSV, whisper.cpp's CSV, and what spreadsheets make of them."""

import csv
import re
from typing import NamedTuple

from lecturesearch.errors import UnreadableError
from lecturesearch.ingest.caption import CLOCK, TIME_CODE, Caption, seconds
from lecturesearch.ingest.pace import in_seconds

_COLUMNS = ("start", "end", "text")
_TITLE_LINES = 10  # that may stand above the header
_NUMBER = r"\d{1,12}(?:[.,]\d{1,20})?(?:[eE]\+?\d\d?)?"
_BARE_ROW = re.compile(rf"\s*+{_NUMBER}\t{_NUMBER}\t(?=.*[^\W\d])[^\t\n]*+(?:\n|$)")
_IS_CLOCK = re.compile(f"{CLOCK}|{TIME_CODE}").fullmatch
_TIME_COLUMN = re.compile(r"^(start|end)[ _]?(?:time)?[ _]?\(?(?:m?s|sec|(?:milli)?seconds)?\)?$")


class _Header(NamedTuple):
    lines: int  # up to and including it
    mark: str
    names: list[str]


def is_table(text: str) -> bool:
    """Whether the text is a table with columns for start, end and text."""
    return _header(text) is not None


def read_table(text: str) -> list[Caption]:
    """A caption for each row of a text that `is_table` accepts."""
    header = _header(text)
    assert header
    start_at, end_at, text_at = map(header.names.index, _COLUMNS)
    rows, has_clocks = [], False
    lines = enumerate(text.split("\n")[header.lines :], start=header.lines + 1)
    for number, line in lines:
        while header.mark != "\t" and line.replace('\\"', "").count('"') % 2 and len(line) < 9999:
            line += " " + next(lines, (0, '"'))[1]  # a quoted cell runs on
        try:
            cells = _cells(line, header.mark)
            # Joined files repeat the header.
            if any(cells) and not cells[start_at].lower().startswith("start"):
                # Marks in the last column may be bare.
                last = None if text_at == len(header.names) - 1 else text_at + 1
                speech = header.mark.join(filter(None, cells[text_at:last]))
                rows.append(Caption(_time(cells[start_at]), _time(cells[end_at]), speech))
                has_clocks = has_clocks or _IS_CLOCK(cells[start_at]) is not None
        except (ValueError, IndexError, csv.Error) as error:
            raise UnreadableError(
                f"line {number} is damaged: it has no start and end time"
            ) from error
    return rows if has_clocks else in_seconds(rows)


def _header(text: str) -> _Header | None:
    for number, line in enumerate(text[:2000].split("\n")[:_TITLE_LINES], start=1):
        for mark in "\t,;" if "start" in line.lower() else "":
            if set(names := _names(line.split(mark))).issuperset(_COLUMNS):
                return _Header(number, mark, names)
    return _Header(0, "\t", list(_COLUMNS)) if _BARE_ROW.match(text) else None


def _names(cells: list[str]) -> list[str]:
    return [_TIME_COLUMN.sub(r"\1", cell.strip(' "').lower()) for cell in cells]


def _cells(line: str, mark: str) -> list[str]:
    """A row's cells. Whisper leaves quotation marks bare, so they are not always quoting."""
    is_quoted = '"' in line and (mark != "\t" or line.startswith('"') or '""' in line)
    cells = (
        next(csv.reader([line.replace('\\"', '""')], delimiter=mark))
        if is_quoted
        else line.split(mark)
    )
    return [cell.strip() for cell in cells]


def _time(cell: str) -> float:
    return seconds(cell) if _IS_CLOCK(cell) else float(cell.replace(",", "."))
