"""Whether a text is on a course's subject, and spoken as its lectures are."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from statistics import median

from lecturesearch.text.script import CHINESE, HAN, word_count

_WORD = rf"[^\W\d_{HAN}]{{3,}}"
_EVERYDAY = 1.5e-4  # of general use; a commoner word belongs to no subject
_RAREST = 1e-6
_KEYNESS = 8  # times as common in the course as in general use
_STEM = 6  # letters
_ON, _OFF = 0.55, 0.35  # of the share of subject words that the course's usual lecture has
_COHERENT = 0.08  # under this usual share, the course has no subject to be off
_THIN = 500  # words; the smaller a course, the less its lectures share by chance
_FEWEST_TO_BE_OFF = 12  # words
_OFTEN = 3  # times
_MOST_PEERS = 25  # that the usual share is taken from

_ADDRESS = {
    "en": "i we you so okay ok let now right here",
    "de": "ich wir ihr euch uns also jetzt hier mal ja",
    "fr": "je j nous vous on donc alors voilà ici là",
    "es": "yo vamos nosotros nos ustedes entonces bueno aquí ahora vemos",
}
_SPOKEN, _WRITTEN = 0.035, 0.02  # of the words
_FEWEST_WORDS = 50


class CourseSubject:
    """The words that a course's lectures, given by name, use far more than people usually do."""

    def __init__(self, lectures: Mapping[str, str], language: str) -> None:
        self._general = _frequencies(language)
        self._counts = {name: _counted(text) for name, text in lectures.items()}
        self._said: Counter[str] = Counter()
        for counts in self._counts.values():
            self._said.update(_stems(counts))

    def covers(self, name: str, text: str) -> bool | None:
        """Whether the text is on the subject of the other lectures; `None` if that is unclear."""
        share, total = self._share(_counted(text), name), self._said.total()
        if share >= max(_ON * self._usual_share, _COHERENT):
            return True
        if word_count(text) < _FEWEST_TO_BE_OFF:
            return None
        has_subject = len(self._counts.keys() - {name}) > 1 and self._usual_share >= _COHERENT
        least = _OFF * self._usual_share * total / (total + _THIN)
        return False if has_subject and share < least else None

    def is_topic(self, title: str, name: str, text: str) -> bool:
        """Whether most words of a title are said in the text, and often in the other lectures."""
        said, own = _stems(_counted(text)), _stems(self._counts.get(name, Counter()))
        named = _stems(_counted(title))
        taught = [one for one in named if said[one] and self._said[one] - own[one] >= _OFTEN]
        return len(taught) > len(named) / 2

    def _share(self, counts: Counter[str], name: str) -> float:
        """Of the words that are not everyday ones, those that the lectures but `name` dwell on."""
        own = _stems(self._counts.get(name, Counter()))
        total = self._said.total() - own.total()
        telling = dwelt_on = 0
        for word, count in counts.items():
            if (general := self._general.get(word, _RAREST)) < _EVERYDAY:
                telling += count
                elsewhere = self._said[_stem(word)] - own[_stem(word)]
                dwelt_on += count * (elsewhere > _KEYNESS * general * total)
        return dwelt_on / max(1, telling)

    @cached_property
    def _usual_share(self) -> float:
        names = list(self._counts)[:: 1 + len(self._counts) // _MOST_PEERS]
        return median([self._share(self._counts[name], name) for name in names] or [0])


def shared_words(text: str, speech: str, language: str) -> tuple[int, int]:
    """How many of the text's words, everyday ones aside, the speech has too; and of how many."""
    general = _frequencies(language)
    telling = {_stem(word) for word in _counted(text) if general.get(word, 0) < _EVERYDAY}
    return len(telling & _stems(_counted(speech)).keys()), len(telling)


def is_spoken(text: str, language: str) -> bool | None:
    """Whether it addresses listeners as speech does; `None` if that cannot be told."""
    words = re.findall(r"\w+", text[:20_000].lower())
    if language not in _ADDRESS or len(words) < _FEWEST_WORDS:
        return None
    share = sum(map(set(_ADDRESS[language].split()).__contains__, words)) / len(words)
    return True if share >= _SPOKEN else False if share < _WRITTEN else None


def _frequencies(language: str) -> Mapping[str, float]:
    from lecturesearch.languages.language import frequencies  # slow, and seldom needed

    return frequencies(language)


def _counted(text: str) -> Counter[str]:
    """Most Chinese words have two characters, so each pair stands for one."""
    pairs = (run[i : i + 2] for run in CHINESE.findall(text) for i in range(len(run) - 1))
    return Counter([*re.findall(_WORD, text.lower()), *pairs])


def _stems(counts: Counter[str]) -> Counter[str]:
    stems: Counter[str] = Counter()
    for word, count in counts.items():
        stems[_stem(word)] += count
    return stems


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM]
