"""Text that tools leave among lectures, and that nobody said or would want published."""

import re

from lecturesearch.errors import StrayFileError

GLOSSARY_MARK = "<!-- Exported by lecturesearch -->"

_SAMPLE = 4000  # characters
_LINK = r"(?:https?://|(?:youtube|vimeo|panopto|kaltura) )\S+"
# How each kind of file opens. Zoom's chat has private messages in it.
_KINDS = {
    "a chat log": (
        r"(?:[\d/-]{8,10} )?[\d:]{5,8}(?:\s.{1,160}[:：] ?\n\t|\t[^\t\n]{1,80}:\t"
        r"|\s+From\s.{1,160}(?:\s|Everyone|\(Direct Message\)|\(Privately\)):)"
    ),
    "a file of cookies": r"# (?:Netscape )?HTTP Cookie File",
    "a list of links": rf"(?:(?:#.*\s+)*+{_LINK}\s+){{3}}|(?:(?:#.*\s+)*+{_LINK}\s+)++\Z",
    "a glossary or flash cards": f"{GLOSSARY_MARK}|#separator:",
    "a list of key terms": r"(?:[01]\.\d\d +\d+  \S.*\n){2}",
}


def refuse_strays(text: str) -> None:
    """Raise `StrayFileError` if the text is a chat log, a list of links, or another known stray."""
    opening = text[:_SAMPLE].strip() + "\n"
    for kind, pattern in _KINDS.items():
        if re.match(pattern, opening):
            raise StrayFileError(f"is {kind}")
