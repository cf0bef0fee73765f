"""What meeting and transcription apps write around the speech, much of it people's names."""

import re

_OPENING = 5000  # characters
_PEOPLE = re.compile(
    r"\n *+(?i:attendees|participants|speakers|invited|teilnehmer|asistentes)"
    r"(?::? *+\n\s*+.+(?:\n(?!.*[:.?!]).*\S.*)*+|: .+)(?:\s++Transcript(?=\n))?"
)
_NOTE = re.compile(
    r"\n *+(?:Transcribed by \S+|This (?:editable )?transcript was (?:computer )?generated.*"
    r"|(?:Meeting|Transcription) ended after \d.*"
    r"|[^\n?!:]{1,80} (?:(?:started|stopped) transcription|(?:joined|left) the meeting))"
    r" *+(?=\n)"
)


def without_meeting_notes(text: str) -> str:
    """The text without its list of who attended, notes of who came and went, and the footer."""
    text = _PEOPLE.sub("\n", f"\n{text[:_OPENING]}") + f"{text[_OPENING:]}\n"
    return _NOTE.sub("", text) if "ranscri" in text or "eeting" in text else text
