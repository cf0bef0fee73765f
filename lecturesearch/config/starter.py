"""A settings file to start from, with everything in it commented out."""

import json
from collections.abc import Sequence
from string import Template

from lecturesearch.model import LectureStatus
from lecturesearch.site.theme import TEMPLATES


def starter(title: str, lectures: Sequence[LectureStatus]) -> str:
    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    return Template((TEMPLATES / "settings.toml").read_text(encoding="utf-8")).substitute(
        title=quoted(title),
        lecture=quoted(lectures[0].id if lectures else "week-1/intro"),
        titles="\n".join(f"# {quoted(one.id)} = {quoted(one.title)}" for one in lectures),
    )
