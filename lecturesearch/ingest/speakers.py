"""Take out the labels that say who is speaking. A headword such as "DNA:" is speech, and stays.

A name can be anything that someone typed, so a label is judged by how the file uses labels as well
as by its shape. Text here opens with a line break, and a form feed stands between its cues.
"""

import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from lecturesearch.ingest.name_shapes import (
    is_handle,
    is_written_as_name,
    reads_as_speech,
    words_of,
)
from lecturesearch.text.script import HAN

_LONGEST_LABEL = 100  # characters
_COLON = re.compile(r":(?: +|(?=[^\x00-\x7f]|[\nA-Z]))")
_WIDE_COLON = re.compile("： *")
_BRACKETED = re.compile(
    r"\n *+(?:>>+ *+|- )?+[\[(（【]((?:[^\[\]()（）【】\n]|\([^()\n]{1,30}\)){1,80}+)[\])）】]"
    r"(?:[:：] *| +|(?=\n|[^\x00-\x7f]))"
)
_NUMBERED_LINE = re.compile(r"\n(?:(?i:speaker[ _]?(?:\d+|\?))|Unknown(?: [Ss]peaker)?)(?=\n)")
_TURN_MARK = re.compile(r" *+(>>+ *+|[-–—] ?(?=\D))?+")
_TURN_MARKS = re.compile(r"\n(?: *(?:>>+|-(?= \D)) *| +)")
_LAST_SENTENCE_END = re.compile(r".*(?:[^\W\d_]{3}\.|[a-z\d]\.|[?!]|--|(?= >>)|(?<=:))(?<!Dr\.) ")
_ROLE = re.compile(
    r"(?i:(?:speaker|spk)[ _]?(?:\d+|\?|[a-z])?|(?:unknown|unidentified)(?: speaker)?)"
    r"|(?i:professor|instructor|lecturer|teacher|student|audience(?: member)?)(?: \d+)?"
)
_CHINESE_ROLE = (
    rf"(?:[{HAN}]{{0,3}}(?:老[师師]|教授|同[学學]|[学學]生|助教|[讲講][者师師])"
    r"|[说說发發][话話言]人) ?\w?"
)
_ADDRESSES_SOMEONE = re.compile(r"[^.\f]{0,200}?(?:\?|\b(?:I|[Yy]ou|[Yy]e(?:s|ah)|[Ss]orry)\b)")
_DEFINES = re.compile(r"(?:An?|The) ")


class _Place(Enum):
    CUE = auto()
    LINE = auto()
    SENTENCE = auto()


class _Label(NamedTuple):
    """What stands before a colon, or in brackets, and so may say who speaks."""

    name: str
    start: int
    end: int
    opens: _Place
    mark: str  # ">>" or a dash before it, or else its bracket


def without_labels(text: str) -> str:
    """The text without speakers' labels, and without the marks of a change of speaker."""
    text = _NUMBERED_LINE.sub("\n", text)
    labels = sorted([*_in_brackets(text), *_before_colons(text)], key=lambda label: label.start)
    speakers = _Speakers(text, labels).names()
    kept, at = [], 0
    for label in labels:
        if label.name in speakers and label.start >= at:
            kept.append(text[at : label.start])
            at = label.end
    return _TURN_MARKS.sub("\n", "".join(kept) + text[at:])


def without_name_lines(bodies: list[str]) -> list[str]:
    """The captions without the speaker's name, where an export has it on a line above each."""
    split = [body.strip().partition("\n") for body in bodies]
    tops = Counter(top.strip() for top, _ in {(top, rest) for top, _, rest in split if rest})
    if tops.total() <= 0.75 * len(bodies) or len(tops) == tops.total():
        return bodies
    names = {top for top in tops if _may_stand_alone(top)}
    certain = sum(
        tops[name]
        for name in names
        if tops[name] > 2 or (is_written_as_name(name) and (" " in name or tops[name] > 1))
    )
    if certain <= len(bodies) / 2:
        return bodies
    is_on_all = tops.total() == len(bodies)
    return [
        rest if rest and (is_on_all or top.strip() in names) else body
        for body, (top, _, rest) in zip(bodies, split, strict=True)
    ]


def _may_stand_alone(line: str) -> bool:
    is_short = len(line) <= _LONGEST_LABEL and not re.search(r"[:,?!。？！]$|\w{3}\.$|: ", line)
    return is_short and not reads_as_speech(line)


def _place(text: str, line: int) -> _Place:
    return _Place.CUE if line == 1 or text[line - 2] == "\f" else _Place.LINE


def _in_brackets(text: str) -> Iterator[_Label]:
    for found in _BRACKETED.finditer(text):
        line, bracket = found.start() + 1, text[found.start(1) - 1]
        mark = ">>" if found[0].rstrip().endswith((":", "：")) else bracket
        yield _Label(found[1].strip(), line, found.end(), _place(text, line), mark)


def _before_colons(text: str) -> Iterator[_Label]:
    for colon in [*_COLON.finditer(text), *_WIDE_COLON.finditer(text)]:
        earliest = max(0, colon.start() - _LONGEST_LABEL)
        line = text.rfind("\n", earliest, colon.start()) + 1
        before = text[line or earliest : colon.start()]
        if line and ": " not in before and "：" not in before:
            yield _label(text, line, colon, _place(text, line))
        if sentence := _LAST_SENTENCE_END.match(before):
            yield _label(text, (line or earliest) + sentence.end(), colon, _Place.SENTENCE)


def _label(text: str, start: int, colon: re.Match[str], opens: _Place) -> _Label:
    mark = _TURN_MARK.match(text, start, colon.start())
    assert mark
    name = text[mark.end() : colon.start()].strip()
    return _Label(name, start, colon.end(), opens, (mark[1] or "").strip()[:2])


class _Speakers:
    """Decides which of a file's labels name a speaker."""

    def __init__(self, text: str, labels: list[_Label]) -> None:
        self._text, self._labels = text, [label for label in labels if label.name]
        self._counts = Counter(label.name for label in self._labels)

    def names(self) -> set[str]:
        """The labels to take out, wherever they stand."""
        names = self._on_most_cues()
        for is_speaker in (self._is_certain, self._is_likely):
            has_speakers = bool(names)
            for label in self._labels:
                if label.name not in names and is_speaker(label, has_speakers):
                    names.add(label.name)
        return names

    def _on_most_cues(self) -> set[str]:
        """The speakers of a file that labels cue after cue, as Zoom does, in whatever shape."""
        cues = self._text.count("\f") + 1
        labels = [label for label in self._labels if label.opens is _Place.CUE]
        in_lines = [label for label in self._labels if label.opens is not _Place.SENTENCE]
        if len(in_lines) > 2 * cues:  # plain text, with a line for each turn
            labels, cues = in_lines, sum(map(bool, map(str.strip, self._text.splitlines())))
        if len(labels) <= cues / 2:
            return set()
        names = {label.name for label in labels}
        plain = {name for name in names if not reads_as_speech(name)}
        full = {name for name in plain if is_written_as_name(name) and " " in name}
        recurring = {name for name in plain if self._counts[name] > 1}
        evidence = sum(
            label.name in recurring or (label.name in full and self._opens_sentence(label))
            for label in labels
        )
        if evidence <= len(labels) / 2 or len(labels) < 2:
            return set()
        if len(labels) == cues:
            return names
        return {
            label.name
            for label in labels
            if (label.name in plain and not self._is_said_acronym(label.name))
            or (self._opens_sentence(label) and self._counts[label.name] > 1)
        }

    def _is_certain(self, label: _Label, _: bool) -> bool:
        """Whether a label names a speaker, whatever other labels the file has."""
        name = label.name
        if _ROLE.fullmatch(name):
            return not name.islower() or name.startswith(("speaker", "spk"))
        if not name.isascii() and re.fullmatch(_CHINESE_ROLE, name):
            return True
        if label.mark == ">>":
            return not reads_as_speech(name)
        if label.mark and label.mark in "[【":
            return self._is_bracketed_name(label)
        if not is_written_as_name(name) or reads_as_speech(name):
            return False
        if label.mark:
            return self._opens_sentence(label) and not self._is_said(name) and self._has_case(name)
        bare = " ".join(words_of(name))
        if bare.isupper():
            if self._text.isupper():  # then capitals say nothing
                return self._counts[name] > 1 and name.count(" ") < 2
            is_long = sum(map(str.isalpha, bare)) > 1 and not re.search(r"\w\.\w|[a-z]", bare)
            return is_long and self._opens_sentence(label) and not self._is_said_acronym(bare)
        if label.opens is _Place.SENTENCE or not self._opens_sentence(label):
            return False
        if self._counts[name] > 1 and " " in bare and self._has_case(name):
            return not self._is_said(name)
        return is_handle(name) and not self._is_said(name)

    def _is_likely(self, label: _Label, has_speakers: bool) -> bool:
        """Whether a label that could be a headword names a speaker, as students' labels do."""
        name, text = label.name, self._text
        if label.mark in ("[", "(") or reads_as_speech(name) or not self._opens_sentence(label):
            return False
        if name.isupper() or not self._follows_sentence(label) or self._is_said(name):
            return False
        is_dialogue = _ADDRESSES_SOMEONE.match(text, label.end) is not None
        if not self._has_case(name):
            return is_written_as_name(name) and (self._counts[name] > 2 or has_speakers)
        if not is_written_as_name(name):
            is_typed = name.islower() and len(words_of(name)) <= 3
            is_turn = has_speakers or bool(label.mark) or self._counts[name] > 1
            return is_typed and is_turn and text[label.end].isupper() and bool(name[1:])
        is_repeated = self._counts[name] > 1
        if label.opens is _Place.SENTENCE:
            return has_speakers and (is_dialogue or is_repeated) and bool(name[1:])
        if _DEFINES.match(text, label.end):
            return bool(name[1:]) and (has_speakers or self._counts[name] > 2)
        return bool(name[1:]) and (has_speakers or is_dialogue or is_repeated or " " in name)

    def _is_bracketed_name(self, label: _Label) -> bool:
        """Whether square brackets at a line's start hold a name, not "[NaOH]" or "[1, 2]"."""
        name = label.name
        if reads_as_speech(name) or not re.search(r"[^\W\d_]{2}", name):
            return False
        if is_written_as_name(name) and not re.fullmatch(r"(?:[A-Z][a-z]?[\d+-]*,? ?)+", name):
            return True
        is_typed = name.islower() and re.search(r"[^\W\d_]{3}", name) is not None
        return is_typed and self._opens_sentence(label) and not self._is_said(name)

    def _opens_sentence(self, label: _Label) -> bool:
        """Whether what follows a label could open a sentence, since it is not in lower case."""
        return not self._text[label.end : label.end + 1].islower()

    def _follows_sentence(self, label: _Label) -> bool:
        before = self._text[max(0, label.start - 20) : label.start].rstrip()
        return label.opens is _Place.CUE or not before[-1:].isalnum()

    @staticmethod
    def _has_case(name: str) -> bool:
        return name.lower() != name.upper() or name.isascii()

    def _is_said(self, name: str) -> bool:
        """Whether the file has each of a label's words in lower case too, as it has no name."""
        words = re.findall(r"[^\W\d_]+", " ".join(words_of(name)).lower())
        own = self._counts[name] if name.islower() else 0
        is_said = all(self._words[word] > own for word in words)
        return bool(words) and self._has_case(name) and is_said

    def _is_said_acronym(self, name: str) -> bool:
        return name in self._acronyms

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(re.findall(r"[^\W\d_]+", self._text))

    @cached_property
    def _acronyms(self) -> set[str]:
        return set(re.findall(r" ([A-Z]{2,}+)(?!:| [A-Z]+:)", self._text))
