"""What Japanese and Korean share: an analyser's morphemes are put together into words."""

from abc import abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from lecturesearch.languages.english import English
from lecturesearch.languages.grammar import Grammar, WordClass
from lecturesearch.languages.two_scripts import TwoScripts
from lecturesearch.text.lexicon import QueryRules
from lecturesearch.text.tokens import fold, words

_LONGEST_RUN = 1000  # characters for an analyser at once; Sudachi refuses 16,000
_STAND_IN = "q"  # for the word before an attached run, so that a particle is read as one
_VOTE_AS_VERB = 0.3  # a noun is a noun even if it is mostly made into a verb


class Morpheme(NamedTuple):
    """A piece of text as an analyser reads it. An affix counts as a noun."""

    text: str
    lemma: str
    word_class: WordClass
    is_prefix: bool = False
    is_suffix: bool = False


class Analysed(TwoScripts):
    """A language that is read by a morphological analyser. Its other words count as English."""

    _inflections: str  # a folded lemma's ending and what may stand for it, as in "ies:y"
    _verb_makers: frozenset[str]  # the lemmas that turn the noun before them into a verb
    _adjective_maker: str  # the suffix that turns one into an adjective

    def __init__(self, speech: str, grammar: Grammar, rules: QueryRules) -> None:
        """A word is read as it mostly is in `speech`, the course's text."""
        super().__init__(English(), grammar, rules)
        self.code, self.verbs_may_be_nouns = self._frequencies, False
        self._analysed: dict[tuple[str, bool], list[Morpheme]] = {}
        self._stems: dict[str, list[str]] = {}  # of the words that have affixes, by lemma
        self._usual = self._usual_readings(speech)
        said = self._usual.values()
        self._content = {one.lemma for one in said if one.word_class != WordClass.FUNCTION}
        small = {one.lemma for one in said if one.word_class == WordClass.FUNCTION}
        self._small_words = grammar.stop_words
        self.grammar = self.grammar.merged(Grammar(stop_words=frozenset(small)))

    def pieces(self, lemma: str) -> Iterator[str]:
        """The lemma without an affix, as "行列" is of "逆行列"."""
        yield from self._stems.get(lemma, [])
        if self._is_own(lemma) and len(characters := words(lemma)) > 2:
            shorter = ("".join(characters[1:]), "".join(characters[:-1]))
            yield from (one for one in shorter if one in self._content)

    def forms(self, lemmas: Iterable[str]) -> dict[str, str]:
        """The language's particles and endings, and the stems that the verbs take before them."""
        swaps = [swap.split(":") for swap in map(fold, self._inflections.split())]
        stems = {
            lemma.removesuffix(ending) + other: lemma
            for lemma in sorted(self._content.intersection(lemmas))
            for ending, other in swaps
            if lemma.endswith(ending) and lemma != ending
        }
        # A lone character would be found in every word that the course lacks.
        stems = {stem: lemma for stem, lemma in stems.items() if len(words(stem)) > 1}
        return stems | {word: word for word in sorted(self._small_words)}

    def _cut(self, run: str, *, is_attached: bool) -> list[str]:
        return [word.text for word in self._words(run, is_attached=is_attached)]

    def _own_lemma(self, word: str) -> str:
        return self._reading(word).lemma

    def _own_class(self, word: str) -> WordClass:
        reading = self._reading(word)
        is_empty = reading.lemma in self.grammar.empty_words
        return WordClass.FUNCTION if is_empty else reading.word_class

    def _reading(self, word: str) -> Morpheme:
        if word in self._usual:
            return self._usual[word]
        first, *more = self._words(word, is_attached=False)
        return Morpheme(word, fold(word), WordClass.NOUN) if more else first

    def _usual_readings(self, speech: str) -> dict[str, Morpheme]:
        """The commonest lemma and class of each word, by its spelling."""
        votes: dict[str, dict[Morpheme, float]] = defaultdict(lambda: defaultdict(float))
        runs = Counter((run, touches) for _, run, touches in self._runs(speech))
        for (run, is_attached), count in runs.items():
            found = self._words(run, is_attached=is_attached) if self._is_own(run) else []
            for word, after in zip_longest(found, found[1:]):
                if word.word_class == WordClass.NOUN and after and after.lemma in self._verb_makers:
                    verb = word._replace(word_class=WordClass.VERB)
                    votes[word.text][verb] += _VOTE_AS_VERB * count
                else:
                    votes[word.text][word] += count
        return {text: max(own, key=own.__getitem__) for text, own in votes.items()}

    def _words(self, run: str, *, is_attached: bool) -> list[Morpheme]:
        """The words of a run, with folded lemmas."""
        if (key := (run, is_attached)) not in self._analysed:
            text = _STAND_IN + run if is_attached else run
            parts = (text[at : at + _LONGEST_RUN] for at in range(0, len(text), _LONGEST_RUN))
            found = [one for part in parts for one in self._morphemes(part) if one.text]
            if is_attached:
                rest = found[0].text.removeprefix(_STAND_IN)
                found[:1] = [Morpheme(rest, rest, found[0].word_class)] if rest else []
            self._analysed[key] = [self._as_word(group) for group in _grouped(found)]
        return self._analysed[key]

    def _as_word(self, morphemes: list[Morpheme]) -> Morpheme:
        text, last = "".join(one.text for one in morphemes), morphemes[-1]
        word_class = WordClass.ADJECTIVE if last.text == self._adjective_maker else last.word_class
        lemma = fold("".join(one.lemma for one in morphemes))
        if len(morphemes) > 1:
            self._stems[lemma] = [fold(one.lemma) for one in morphemes if len(one.text) > 1]
        return Morpheme(text, lemma, word_class)

    @abstractmethod
    def _morphemes(self, text: str) -> Iterator[Morpheme]:
        """The morphemes of a text with no spaces or punctuation. Together they spell it."""


def _grouped(morphemes: list[Morpheme]) -> list[list[Morpheme]]:
    """The morphemes of each word. An affix or a one-character noun joins the noun beside it.

    Longer nouns stay apart and make a phrase, so that either finds it, however it is spaced.
    """
    groups: list[list[Morpheme]] = []
    for one in morphemes:
        if groups and _continues(groups[-1], one):
            groups[-1].append(one)
        else:
            groups.append([one])
    return groups


def _continues(word: list[Morpheme], one: Morpheme) -> bool:
    last = word[-1]
    if len(words(last.text[-1] + one.text[0])) == 1:  # the two halves of one character
        return True
    if not last.word_class == one.word_class == WordClass.NOUN or one.is_prefix:
        return False
    is_short = len(one.text) == 1 or (len(word) == 1 and len(last.text) == 1)
    return is_short or last.is_prefix or one.is_suffix
