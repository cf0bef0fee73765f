"""Tell the language of a text."""

import re

import chardet

from lecturesearch.text.script import HAN, HANGUL, KANA, has_syllables

_SAMPLE = 2000  # characters; chardet looks no further
_TOO_SHORT, _ENOUGH_FOR_ANY = 100, 1000
_LIKELY = ("en", "de", "fr", "es")
# Japanese is before Chinese, since it has those characters too.
_SCRIPTS = {"ko": HANGUL, "ja": KANA, "zh": HAN}
_SCRIPT_SHARE = 0.1  # of the characters; English terms may well be most of them


def language_of(speech: str) -> str | None:
    """The two-letter code of the text's language, or `None` if it is too short to tell."""
    start = max(0, (len(speech) - _SAMPLE) // 2)  # past greetings and licence notices
    sample = speech[start : start + _SAMPLE]
    for own, script in _SCRIPTS.items() if has_syllables(sample) else ():
        if len(re.findall(f"[{script}]", sample)) > _SCRIPT_SHARE * len(sample):
            return own
    if len(sample) < _TOO_SHORT:
        return None
    code = chardet.detect(sample.encode(errors="replace"))["language"]
    return code if code in _LIKELY or len(sample) >= _ENOUGH_FOR_ANY else None
