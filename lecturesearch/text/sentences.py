"""Find the sentence that a word is in."""

from lecturesearch.model import Definition, Segment
from lecturesearch.text.script import has_chinese
from lecturesearch.text.tokens import SENTENCE_END

_ENOUGH = 70  # characters; "That is the dew point." needs its neighbour
_OPENING = 12
LONGEST_LEAD = 30  # seconds; any more, and a long pause lies between
SENTENCE_REACH = 220  # on each side of a word, where there is no full stop


def _sentence_start(text: str, at: int) -> int:
    """Where the sentence with the character at `at` starts, or `at` if no full stops tell."""
    stops = [stop.end() for stop in SENTENCE_END.finditer(f"{text} ")]
    start = max((stop for stop in stops if stop <= at), default=0)
    return start if stops and at - start <= SENTENCE_REACH else at


def sentence_time(segment: Segment, at: int, lead: float = LONGEST_LEAD) -> float | None:
    """When the sentence with the character at `at` starts, unless that is over `lead` earlier."""
    return _within(lead, segment.time_at(_sentence_start(segment.text, at)), segment.time_at(at))


def opening_time(segment: Segment, definition: Definition) -> float | None:
    """When a definition starts; or if it is too doubtful to show, the sentence with its term."""
    sentence = sentence_time(segment, definition.mention)
    return _within(LONGEST_LEAD, definition.start, sentence) if definition.is_shown else sentence


def _within(lead: float, earlier: float | None, later: float | None) -> float | None:
    return later if earlier is None or later is None or later - earlier > lead else earlier


def sentence_around(text: str, start: int, end: int) -> tuple[int, int]:
    """The range of the sentence that holds `text[start:end]`, and a neighbour if it needs one."""
    enough = _ENOUGH // 3 if has_chinese(text) else _ENOUGH
    stops = [stop.end() for stop in SENTENCE_END.finditer(text)]
    before = [0, *(stop for stop in stops if stop <= start)]
    after = [*(stop for stop in stops if stop >= end), len(text)]
    first, last = before.pop(), after.pop(0)
    # "That is called a front. A front is ..."
    goes_on = text[start:end].lower() in text[last : last + end - start + _OPENING].lower()
    if after and goes_on and last - first < 2 * enough:
        last = after[0]
    elif last - first < enough:
        names_what_went_before = last - end < start - first and text[end:last].strip() != "?"
        if before and (names_what_went_before or not after):
            first = before.pop()
        elif after:
            last = after[0]
    if start - first > SENTENCE_REACH:
        first = text.find(" ", start - SENTENCE_REACH, start) + 1 or start - SENTENCE_REACH
    if last - end > SENTENCE_REACH:
        last = max(end, text.rfind(" ", end, end + SENTENCE_REACH))
    return first, first + len(text[first:last].rstrip())
