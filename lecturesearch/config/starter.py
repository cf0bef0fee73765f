"""A settings file to start from, with everything in it commented out."""

import json
from collections.abc import Sequence
from pathlib import Path
from string import Template

from lecturesearch.model import LectureStatus


def starter(template: Path, title: str, lectures: Sequence[LectureStatus]) -> str:
    """The text of a new settings file, with the course's title and lectures filled in."""

    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    return Template(template.read_text(encoding="utf-8")).substitute(
        title=quoted(title),
        lecture=quoted(lectures[0].id if lectures else "week-1/intro"),
        titles="\n".join(f"# {quoted(one.id)} = {quoted(one.title)}" for one in lectures),
    )
