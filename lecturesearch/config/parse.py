"""From the settings file's bytes to checked values."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from lecturesearch.addresses import is_web_address
from lecturesearch.config.chapters import chapter_marks
from lecturesearch.config.mistakes import suggestion
from lecturesearch.config.portal import PORTAL_KEYS
from lecturesearch.config.settings import Settings
from lecturesearch.errors import UnreadableError, UsageError
from lecturesearch.ingest.decode import decode
from lecturesearch.ingest.names import LANGUAGES
from lecturesearch.text.tokens import WORD

_LANGUAGE_NAMES = {
    **{"english": "en", "german": "de", "deutsch": "de", "french": "fr", "français": "fr"},
    **{"spanish": "es", "español": "es", "chinese": "zh", "mandarin": "zh", "中文": "zh"},
}
# Word processors curl quotation marks as they are typed. Those inside straight ones are meant.
_QUOTED = re.compile(r"""("(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|#.*)|[“”„]([^“”„"\n]*+)[“”]""")
_STRING = r"\"[^\"\n]*+\"|'[^'\n]*+'"
_LOOSE_LINE = re.compile(rf"(?m)^[ \t]*+(\w++) *+[=:] *+(\[?(?:[\s,]*+(?:{_STRING}))++|.*)")


def parse_settings(path: Path, data: bytes) -> dict[str, Any]:
    """The values that a settings file gives. Raises `UsageError` for any mistake in its form."""
    try:
        given: dict[str, Any] = {}
        for key, value in tomllib.loads(_straightened(data)).items():
            if key.lower() in given:
                raise ValueError(f"{key.lower()} is given twice; join the two")
            given[key.lower()] = _checked(key, value)
        if given.get("searxng") and given.get("brave"):
            raise ValueError("searxng and brave are both on; choose one for web search")
        if given.get("portal") and (
            misplaced := sorted(filter(given.get, given.keys() - PORTAL_KEYS))
        ):
            raise ValueError(f"{misplaced[0]} is for one course; move it to that course's folder")
    except tomllib.TOMLDecodeError as error:
        hint = 'a line reads like title = "Text", with any name of several words in quotes too'
        raise UsageError(f"{path}: {error}; {hint}") from error
    except (ValueError, UnreadableError, RecursionError) as error:
        raise UsageError(f"{path}: {error}") from error
    return {key: value for key, value in given.items() if value != ""}


def salvage_settings(data: bytes) -> dict[str, Any]:
    """What a file with mistakes in it may mean to keep off the site, even by a misspelt key."""
    found: dict[str, Any] = {"hide": []}
    text = _straightened(data)
    for key, value in _LOOSE_LINE.findall(
        _QUOTED.sub(lambda q: "" if q[0][0] == "#" else q[0], text)
    ):
        if get_close_matches(key.lower(), ["hide"], cutoff=0.7):
            quoted = [name[1:-1] for name in re.findall(_STRING, value)]
            found["hide"] += quoted or [name.strip(" []\"'") for name in value.split(",")]
        elif get_close_matches(key.lower(), ["publish_recordings"], cutoff=0.8):
            found["publish_recordings"] = "true" in value.lower()
    return found


def _straightened(data: bytes) -> str:
    return _QUOTED.sub(lambda q: q[1] or f'"{q[2]}"', decode(data).replace("\xa0", " "))


def _checked(written: str, value: Any) -> Any:
    if (key := written.lower()) not in Settings._fields:
        advice = suggestion(key, Settings._fields, "`lecturesearch init` shows them all")
        raise ValueError(f"unknown setting {written!r}; {advice}")
    kind = Settings.__annotations__[key]
    if kind is bool:
        if not isinstance(value, bool):
            raise ValueError(f"{key} must be true or false, without quotes")
        return value
    if kind is str:
        return _single(key, _text(key, value))
    if kind == Sequence[str]:
        return _texts(key, value)
    if not isinstance(value, dict):
        raise ValueError(f'{key} must be a line [{key}], followed by lines like "name" = "value"')
    return {name: _entry(key, name, entry, kind) for name, entry in value.items()}


def _single(key: str, text: str) -> str:
    if key == "url" and text:
        return _address(key, text).removesuffix("index.html").rstrip("/") + "/"
    if key == "language" and text:
        code = _LANGUAGE_NAMES.get(text.lower()) or re.split("[-_]", text.lower())[0]
        if code not in LANGUAGES:
            raise ValueError(f'language {text!r} is unknown; give a code, such as "de" or "zh"')
        return code
    return text


def _entry(table: str, name: str, value: Any, kind: object) -> str | list[str]:
    label = f"[{table}] {name!r}"
    may_be_text = isinstance(value, str) and table != "chapters"
    if name in Settings._fields and not may_be_text and table != "merge":
        raise ValueError(f"{name} is under [{table}]; move it above the first line in brackets")
    if table == "chapters":
        return _chapters(label, value)
    if isinstance(value, dict):
        raise ValueError(f"{label} has a dot in its name; put the whole name in quotes")
    if not WORD.search(name):
        raise ValueError(f"{label} has no word in it; delete the line")
    if kind == Mapping[str, Sequence[str]]:
        return _texts(label, value)
    if not WORD.search(text := _text(label, value)) and table != "replace":
        raise ValueError(f"{label} is given no word; fill it in, or delete the line")
    return _address(label, text) if table == "media" else text


def _chapters(label: str, value: Any) -> list[str]:
    """A list of lines, or one text of several, as it is pasted from a video's description."""
    if isinstance(value, dict):
        raise ValueError(f'{label} must be a whole id in quotes, and a list like ["0:00 Title"]')
    lines = _texts(label, value.splitlines() if isinstance(value, str) else value)
    try:
        chapter_marks(lines)
    except ValueError as error:
        raise ValueError(f"{label} {error}") from error
    return lines


def _text(label: str, value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f'{label} must be text in quotes, like "{value}"')
    return " ".join(value.split())


def _texts(label: str, value: Any) -> list[str]:
    return list(
        filter(None, (_text(label, v) for v in (value if isinstance(value, list) else [value])))
    )


def _address(label: str, text: str) -> str:
    if not is_web_address(text):
        raise ValueError(f"{label} must be a web address that starts with https:// or http://")
    return text
