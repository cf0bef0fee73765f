"""Give the words of a file's name the capitals and hyphens that the lecture writes them with."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

_WORD = re.compile(r"[^\W_]+(?:['’]\w+)?(?=( \w{4})?)")  # and the start of a noun that it may own
_ROMAN_NUMERAL = re.compile(r"i|(?=..)x{0,2}(?:ix|iv|v?i{0,3})")
_INITIALS = re.compile(r"(?!(?:vs|mrs?|drs?|st|pt|ch|nth)$)([b-df-hj-np-tv-xz]{2,4}?)(s?)")
_MID_SENTENCE = re.compile(r"(?:[\w,] |\w[-/])$")
_ENOUGH = 40  # mentions


class Usage:
    """How one lecture's transcript writes its words."""

    def __init__(self, speech: str) -> None:
        self._speech = speech
        self._lower = speech.replace("İ", "i").lower()  # so that it keeps its length

    def has(self, text: str) -> bool:
        """Whether a word of the lecture begins with this text, in any case."""
        return any(self._places(re.escape(text.lower()), r"\w*"))

    def lacks(self, text: str) -> bool:
        """Whether there is speech, and none of its words begins with this text."""
        return bool(self._speech) and not self.has(text)

    def capitalised(self, text: str) -> str:
        """The lower-case text with each word spelled as the lecture usually spells it."""
        return _WORD.sub(lambda word: self._spelling(word[0], may_own=bool(word[1])), text)

    def hyphenated(self, text: str) -> str:
        """The text with a hyphen between each two words that mostly have one."""

        def join(pair: re.Match[str]) -> str:
            first, second = pair[1].lower(), pair[2].lower()
            gaps = Counter(said[0][len(first)] for said in self._places(first, f"[ -]{second}s?"))
            return pair[1] + ("-" if gaps["-"] > gaps[" "] else " ")

        return re.sub(r"\b([^\W\d]+) (?=(\w+))", join, text)

    def _spelling(self, word: str, *, may_own: bool) -> str:
        """A word as the lecture has it or, failing that, as its letters suggest."""
        if word.isdecimal():
            return word
        spelling = self._usual(word)
        if spelling is None and len(word) > 3 and word.endswith("s"):  # "newtons", "orfs"
            stem = self._usual(word[:-1]) or word[:-1]
            if not stem.islower():
                spelling = f"{stem}'s" if stem.istitle() and may_own else f"{stem}s"
        if spelling is None and (plural := self._usual(f"{word}s")) and plural[:-1].isupper():
            spelling = plural[:-1]
        if spelling:
            return spelling
        if _ROMAN_NUMERAL.fullmatch(word) or re.fullmatch(r"\dd", word):
            return word.upper()
        if initials := _INITIALS.fullmatch(word):
            return word.upper() if len(word) < 4 else initials[1].upper() + initials[2]
        return word

    def _usual(self, word: str) -> str | None:
        """The commonest spelling of a word, or `None` if the lecture gives no sign of one."""
        may_end_in_possessive = len(word) > 3 and word.endswith("s") and word.isalpha()
        stem, ending = (word[:-1], "['’]?s") if may_end_in_possessive else (word, "")
        spellings: Counter[str] = Counter()
        for said in self._places(re.escape(stem), ending):
            start, end = said.span()
            written = self._speech[start:end]
            before, after = self._speech[max(0, start - 2) : start], self._speech[end : end + 2]
            if written[1:] != written[1:].lower():
                is_telling = not self._speech[max(0, start - 20) : end + 20].isupper()  # shouted
            else:  # any word takes a capital to open a sentence, or as in "Chapter 3"
                is_telling = written.islower() or bool(
                    _MID_SENTENCE.search(before) and not re.fullmatch(r" \d", after)
                )
            if is_telling and not re.fullmatch(r"['’][^s]", after):
                spellings[written] += 1
        if not spellings:
            return None
        usual, times = spellings.most_common(1)[0]
        # A common word often takes a capital inside a name, but is seldom written in capitals.
        is_usual = times > spellings.total() * (2 / 3 if usual.istitle() else 1 / 2)
        return usual if is_usual or word not in spellings else word

    def _places(self, opening: str, rest: str) -> Iterator[re.Match[str]]:
        """The first whole-word matches. A pattern that opens with plain letters is the quickest."""
        found = re.finditer(rf"{opening}(?<![\w'’]{opening}){rest}(?!\w)", self._lower)
        return islice(found, _ENOUGH)
