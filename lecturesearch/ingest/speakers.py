"""Take out the labels that say who is speaking. A headword such as "DNA:" is speech, and stays.

A name can be anything that someone typed, so a label is judged by how the file uses labels as well
as by its shape. Text here opens with a line break, and a form feed stands between its cues.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from lecturesearch.ingest.name_shapes import (
    is_handle,
    is_headword,
    is_written_as_name,
    reads_as_speech,
    words_of,
)
from lecturesearch.text.script import HAN

_LONGEST_LABEL = 100  # characters
_LONGEST_ACRONYM = 3  # letters; a longer word in capitals is more often a name
_SAMPLE = 100  # captions; if nearly all open differently, they do not open with names
_NEARBY = 10_000  # characters
_COLON = re.compile(r":(?::? +|(?=\n)|(?<! :)(?=[^\x00-\x7f]|[A-Z]))")
_WIDE_COLON = re.compile("： *")
_BRACKETED = re.compile(
    r"\n *+(?:>>+ *+|- )?+[\[(（【]((?:[^\[\]()（）【】\n]|\([^()\n]{1,30}\)){1,80}+)[\])）】]"
    r"(?:[:：] *| +|(?=\n|[^\x00-\x7f])(?![이가은는을를의에와과] ))"  # not a Korean particle
)
_NUMBERED_LINE = re.compile(r"\n(?:(?i:speaker[ _]?(?:\d+|\?))|Unknown(?: [Ss]peaker)?)(?=\n)")
_TURN_MARKS = re.compile(r"\n(?: *(?:>>+|-(?= \D)) *| +)")
_LAST_SENTENCE_END = re.compile(r".*(?:[^\W\d_]{3}\.|[a-z\d]\.|[?!]|--|(?= >>)|(?<=:))(?<!Dr\.) ")
_ROLE = re.compile(
    r"(?i:(?:speaker|spk)[ _]?(?:\d+|\?|[a-z])?|(?:unknown|unidentified)(?: speaker)?)"
    r"|(?i:professor|instructor|lecturer|teacher|student|audience(?: member)?)(?: \d+)?"
)
_AUDIENCE = re.compile(
    r"(?i)(?!.*(?:instructor|teach|assistant)).*?(?:\b(?:audience|student(?:s|in)?|attendee|publikum"
    r"|étudiante?|élève|estudiante|alumn[oa]|público)(?![^\W\d_])|同[学學]|[学學]生|[观觀听聽][众眾]|학생)"
)
_NEW_SPEAKER = re.compile(r"(?=\n *(?:>>|- \D)| >>)")
_CHINESE_ROLE = (
    rf"(?:[{HAN}]{{0,3}}(?:老[师師]|教授|同[学學]|[学學]生|助教|[讲講][者师師])"
    r"|[说說发發][话話言]人) ?\w?"
)
_ADDRESSES_SOMEONE = re.compile(
    r"[^.\f]{0,200}?(?:\?|\b(?:I|[Yy]ou|[Yy]e(?:s|ah)|[Ss]orry|Hi|Hello|Thanks)\b)"
)
_FORMULA = re.compile(r"(?:[A-Z][a-z]?[\d+-]*+,? ?)++")
_TYPED_NAME = re.compile(r"[^\W\d_]{3}[\w.'’-]*+(?: [^\W\d][\w.'’-]*+){0,2}(?: \(.*\))?")
_DEFINES = re.compile(r"(?:An?|The) ")


class _Place(Enum):
    """The largest thing that a label opens."""

    CUE = auto()
    LINE = auto()
    SENTENCE = auto()


class _Mark(Enum):
    """What sets a label off, beside a colon."""

    NONE = auto()
    TURN = auto()  # ">>" before it, or both brackets and a colon
    DASH = auto()
    SQUARE = auto()
    ROUND = auto()


class _Label(NamedTuple):
    """What stands before a colon, or in brackets, and so may say who speaks."""

    name: str
    start: int
    end: int
    opens: _Place
    mark: _Mark


class Stretch(NamedTuple):
    """The text from one speaker's label to the next, and whether that is the audience's."""

    text: str
    is_audience: bool


def between_labels(text: str) -> list[Stretch]:
    """All the text but the speakers' labels. A mark such as ">>" also ends the audience's turn."""
    text = _NUMBERED_LINE.sub("\n", text)
    labels = sorted([*_in_brackets(text), *_before_colons(text)], key=lambda label: label.start)
    speakers = _Speakers(text, labels).names()
    kept, at, speaker = [], 0, ""
    for label in labels:
        if label.name in speakers and label.end > at:
            kept += _said_by(speaker, text[at : label.start])
            at, speaker = label.end, label.name
    return kept + _said_by(speaker, text[at:])


def without_turn_marks(text: str) -> str:
    """The text without the marks of a change of speaker."""
    return _TURN_MARKS.sub("\n", text)


def plain_labels(names: Collection[str]) -> dict[str, str]:
    """For names that a format sets apart, labels that keep only who is in the audience, if any."""
    audience = set(filter(_AUDIENCE.match, names))
    others = "SPEAKER: " if audience else ""
    return {name: "AUDIENCE: " if name in audience else others for name in names}


def without_name_lines(bodies: list[str]) -> list[str]:
    """The captions without the speaker's name, where an export has it on a line above each."""
    if len({body.strip().partition("\n")[0] for body in bodies[:_SAMPLE]}) > 0.9 * _SAMPLE:
        return bodies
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
    labels = plain_labels(tops if is_on_all else names)
    return [
        labels[top.strip()] + rest if rest and top.strip() in labels else body
        for body, (top, _, rest) in zip(bodies, split, strict=True)
    ]


def _said_by(speaker: str, text: str) -> list[Stretch]:
    if not _AUDIENCE.match(speaker):
        return [Stretch(text, is_audience=False)]
    own, *rest = _NEW_SPEAKER.split(text, maxsplit=1)
    return [Stretch(own, is_audience=True), Stretch("".join(rest), is_audience=False)]


def _may_stand_alone(line: str) -> bool:
    is_short = len(line) <= _LONGEST_LABEL and not re.search(r"[:,?!。？！]$|\w{3}\.$|: ", line)
    return is_short and not reads_as_speech(line)


def _place(text: str, line: int) -> _Place:
    return _Place.CUE if line == 1 or text[line - 2] == "\f" else _Place.LINE


def _in_brackets(text: str) -> Iterator[_Label]:
    for found in _BRACKETED.finditer(text):
        line = found.start() + 1
        mark = _Mark.SQUARE if text[found.start(1) - 1] in "[【" else _Mark.ROUND
        if found[0].rstrip().endswith((":", "：")):
            mark = _Mark.TURN
        yield _Label(found[1].strip(), line, found.end(), _place(text, line), mark)


def _before_colons(text: str) -> Iterator[_Label]:
    for colon in [*_COLON.finditer(text), *_WIDE_COLON.finditer(text)]:
        earliest = max(0, colon.start() - _LONGEST_LABEL)
        line = text.rfind("\n", earliest, colon.start()) + 1
        before = text[line or earliest : colon.start()]
        if line and not any(mark in before for mark in (": ", "：", "-- ")):
            yield _label(text, line, colon, _place(text, line))
        if sentence := _LAST_SENTENCE_END.match(before):
            yield _label(text, (line or earliest) + sentence.end(), colon, _Place.SENTENCE)


def _label(text: str, start: int, colon: re.Match[str], opens: _Place) -> _Label:
    written = text[start : colon.start()].strip()
    name = written.lstrip(">-–— ")
    mark = _Mark.NONE if name == written else _Mark.TURN if written[:2] == ">>" else _Mark.DASH
    return _Label(name, start, colon.end(), opens, mark)


class _Speakers:
    """Decides which of a file's labels name a speaker."""

    def __init__(self, text: str, labels: list[_Label]) -> None:
        self._text, self._labels = text, [label for label in labels if label.name]
        self._counts = Counter(label.name for label in self._labels)

    def names(self) -> set[str]:
        """The labels to take out, wherever they stand."""
        names = self._on_most_cues()
        for label in self._labels:
            if label.name not in names and self._is_certain(label):
                names.add(label.name)
        has_speakers = bool(names)
        for label in self._labels:
            if label.name not in names and self._is_likely(label, has_speakers):
                names.add(label.name)
        return names

    def _on_most_cues(self) -> set[str]:
        """The speakers of a file that labels cue after cue, as Zoom does, in whatever shape."""
        cues = self._text.count("\f") + 1
        in_lines = self._one_to_a_line()
        labels = [label for label in in_lines if label.opens is _Place.CUE]
        if len(in_lines) > 2 * cues:  # plain text, with a line for each turn
            labels, cues = in_lines, sum(map(bool, map(str.strip, self._text.splitlines())))
        if len(labels) <= max(1, cues / 2):
            return set()
        names = {label.name for label in labels}
        plain = {name for name in names if not reads_as_speech(name)}
        full = {name for name in plain if " " in name and is_written_as_name(name)}
        evidence = sum(
            (label.name in plain and self._counts[label.name] > 1)
            or (label.name in full and self._opens_sentence(label))
            for label in labels
        )
        if evidence <= len(labels) / 2:
            return set()
        if len(labels) >= cues:
            return names
        # Some cues have no label, so one of those may open with a headword.
        return {
            label.name
            for label in labels
            if (label.name in plain and label.name not in self._acronyms)
            or (self._opens_sentence(label) and not is_headword(label.name))
        }

    def _one_to_a_line(self) -> list[_Label]:
        """The labels that open lines. "[TA] Li: So" and "[Li] Note: So" each offer two."""
        by_start: dict[int, _Label] = {}
        for label in self._labels:
            if label.opens is not _Place.SENTENCE:
                shorter = by_start.setdefault(label.start, label)
                is_as_usual = self._counts[label.name] >= self._counts[shorter.name]
                if shorter is not label and is_as_usual and not reads_as_speech(label.name):
                    by_start[label.start] = label
        return list(by_start.values())

    def _is_certain(self, label: _Label) -> bool:
        """Whether a label names a speaker, whatever other labels the file has."""
        name = label.name
        if _ROLE.fullmatch(name):
            return not name.islower() or name.startswith(("speaker", "spk"))
        if not name.isascii() and re.fullmatch(_CHINESE_ROLE, name):
            return True
        if reads_as_speech(name):
            return False
        if label.mark is _Mark.TURN:
            return True
        if label.mark in (_Mark.SQUARE, _Mark.ROUND):
            return self._is_bracketed_name(label)
        if not is_written_as_name(name) or not self._opens_sentence(label):
            return False
        bare, is_repeated = " ".join(words_of(name)), self._counts[name] > 1
        if bare.isupper() and self._is_in_capitals:  # then capitals say nothing
            return is_repeated and name.count(" ") < 2
        if bare.isupper():
            is_long = len(bare) > _LONGEST_ACRONYM or (is_repeated and len(bare) > 1)
            return is_long and bare not in self._acronyms
        if label.opens is _Place.SENTENCE or not _has_case(name) or self._is_said(label):
            return False
        return label.mark is _Mark.DASH or is_handle(name) or (is_repeated and " " in bare)

    def _is_bracketed_name(self, label: _Label) -> bool:
        """Whether brackets at a line's start hold a name, and not "[NaOH]" or "(see above)"."""
        name, following = label.name, self._text[label.end : label.end + 1]
        if not re.search(r"[^\W\d_]{2}", name) or _FORMULA.fullmatch(name):
            return False
        if label.mark is _Mark.SQUARE and is_written_as_name(name):
            # A captioner supplies a word that was swallowed, as in "[We] can see".
            return not (following.islower() and self._counts[name] == 1 and self._is_said(label))
        if not self._follows_sentence(label):
            return False
        if label.mark is _Mark.ROUND and not is_handle(name):
            opens_turn = following.isupper() or (label.opens is _Place.CUE and following == "\n")
            is_name = (is_written_as_name(name) and not name.isupper()) or _is_typed(name)
        else:
            opens_turn, is_name = self._opens_sentence(label), is_handle(name) or _is_typed(name)
        return opens_turn and is_name and not self._is_said(label)

    def _is_likely(self, label: _Label, has_speakers: bool) -> bool:
        """Whether a label that could be a headword is more likely a speaker's."""
        name, text, count = label.name, self._text, self._counts[label.name]
        if label.mark in (_Mark.SQUARE, _Mark.ROUND) or len(name) < 2 or reads_as_speech(name):
            return False
        if not self._opens_sentence(label) or not self._follows_sentence(label):
            return False
        if not _has_case(name):
            is_turn = label.opens is not _Place.SENTENCE and (has_speakers or count > 2)
            return is_turn and is_written_as_name(name) and not self._is_said(label)
        is_turn = has_speakers or count > 1 or label.mark is _Mark.DASH
        if not is_written_as_name(name):
            is_turn = is_turn and label.opens is not _Place.SENTENCE and text[label.end].isupper()
            return is_turn and _is_typed(name) and not self._is_said(label)
        if self._is_said(label) or self._is_in_capitals:
            return False
        is_dialogue = _ADDRESSES_SOMEONE.match(text, label.end) is not None
        is_full = " " in name and not name.isupper()
        if label.opens is _Place.SENTENCE:
            return has_speakers and (count > 1 or (is_dialogue and is_full))
        if _DEFINES.match(text, label.end):
            return count > 2 or has_speakers
        return is_turn or is_dialogue or is_full

    def _opens_sentence(self, label: _Label) -> bool:
        """Whether what follows a label could open a sentence, since it is not in lower case."""
        return not self._text[label.end : label.end + 1].islower()

    def _follows_sentence(self, label: _Label) -> bool:
        """Whether a label comes after a pause, and not in mid-sentence or after another label."""
        last = self._text[max(0, label.start - 20) : label.start].rstrip()[-1:]
        return label.opens is _Place.CUE or not (last.isalnum() or last in (":", ","))

    def _is_said(self, label: _Label) -> bool:
        """Whether the speech uses a label's words as common words, as it would not use a name."""
        name = label.name
        if not _has_case(name):
            near = (max(0, label.start - _NEARBY), label.end + _NEARBY)
            return self._text.count(name, *near) > self._counts[name] + 1
        if name.isupper():
            return name in self._acronyms
        words = re.findall(r"[^\W\d_]+", " ".join(words_of(name)).lower())
        if name.islower():
            return any(self._words[word] > self._counts[name] for word in words if word[2:])
        return bool(words) and all(self._words[word] for word in words)

    @cached_property
    def _is_in_capitals(self) -> bool:
        return self._text.isupper()

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(re.findall(r"[^\W\d_]+", self._text))

    @cached_property
    def _acronyms(self) -> set[str]:
        """The words in capitals that the speech itself uses."""
        return set(re.findall(r" ([A-Z]{2,}+)(?!:| [A-Z]++:)", self._text))


def _has_case(name: str) -> bool:
    return name.lower() != name.upper() or name.isascii()


def _is_typed(name: str) -> bool:
    """Whether a label could be a name that was typed without capitals."""
    return name.islower() and _TYPED_NAME.fullmatch(name) is not None
