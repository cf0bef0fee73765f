"""What a student may type for the things that a course mentions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import combinations, filterfalse, islice, product

import numpy as np

from lecturesearch.languages.english import tagged_words
from lecturesearch.languages.language import Language, frequencies, snowball_stems
from lecturesearch.terms.aliases import closed_up
from lecturesearch.terms.arrays import Ints, best_first
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.corpus import Corpus
from lecturesearch.text.notation import MOST_WORDINGS, wordings
from lecturesearch.text.script import has_syllables
from lecturesearch.text.tokens import HALF_SPACE

_COMMON_WORDS = 6000  # of a language; these can be searched for even if they are never said
_SHORTEST_PIECE = 3  # letters, of a word that is also written as two
_SHORTEST_MISSPELT = 8  # shorter words look alike by chance
_SET_PHRASE = 4  # mentions; a phrase said less is seldom typed as one word
_MOST_HUMPS = 6
_PLAIN = re.compile("[a-z']+")
_CAMEL_CASE = re.compile("[a-z][A-Z]|[A-Z]{2}[a-z]{2}")
_HUMP = re.compile("[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_LOOSELY_SPELT = re.compile(r"\B[aeiouyjh]|(.)(?=\1)")


class Names:
    """The keys that a query can ask for, and the mentioned keys that each finds.

    A key finds what it is the `same` as, and less strongly its `relatives`.
    """

    def __init__(self, mentions: Candidates, meaning: Ints, merged: Mapping[str, str]) -> None:
        """`meaning` is alike for aliases. `merged` has the key term that a key is filed under."""
        self._language = language = mentions.corpus.language
        self.meaning_of = dict(zip(mentions.keys, meaning.tolist(), strict=True))
        self.lemmas, self.uses = _spoken_forms(mentions.corpus)
        self.same: dict[str, set[str]] = defaultdict(set, {key: {key} for key in mentions.keys})
        self.relatives: dict[str, set[str]] = defaultdict(set)
        self._words = [key for key in mentions.keys if " " not in key]
        self._families = _grouped({word: language.stem(word) for word in self._words})

        for family in self._families.values():
            self._relate(family)
        self._add_pieces(mentions.corpus)
        self.common = list(self._add_common_words()) if mentions.corpus.is_english else []
        self._add_misspellings(mentions.keys)
        self._add_other_spacings(mentions)
        self._add_wordings(mentions.keys)
        for member in merged.keys() & set(mentions.keys):
            self.same[merged[member]].add(member)
        self.keys = sorted(self.same.keys() | self.relatives.keys() | set(self.common))

    @cached_property
    def finds(self) -> list[dict[int, bool]]:
        """For each key, the meanings that it finds, and whether each is the same or a relative."""
        meaning_of, same, relatives = self.meaning_of, self.same, self.relatives
        return [
            {meaning_of[one]: False for one in relatives.get(key, ())}
            | {meaning_of[one]: True for one in same.get(key, ())}
            for key in self.keys
        ]

    def _relate(self, keys: list[str]) -> None:
        for one, other in combinations(keys, 2):
            self.relatives[one].add(other)
            self.relatives[other].add(one)

    def _key(self, text: str) -> str:
        return " ".join(self.lemmas.get(word, word) for word in self._language.folded(text).split())

    def _add_misspellings(self, keys: list[str]) -> None:
        """Let each spelling find the other, as with "Dijkstra" and a stray "Djikstra".

        Two real words that look alike, as "principal" and "principle" do, do so only in a phrase.
        """
        words = [word for word in {*self._words, *self.common} if len(word) >= _SHORTEST_MISSPELT]
        alike = defaultdict(list)
        for group in _grouped({word: _LOOSELY_SPELT.sub("", word) for word in words}).values():
            group.sort(key=lambda word: (-self.uses[word], word))
            for usual, other in combinations(group, 2):
                if (usual + other).isascii() and _differ_little(usual, other):
                    alike[usual].append(other)
                    alike[other].append(usual)
                    if other in self.meaning_of and not self._language.is_word(other):
                        self._relate([usual, other])
                        self.same[other] = {usual}
                        self.relatives[other].add(other)
        for key in (key for key in keys if " " in key):
            for word in alike.keys() & key.split():
                for other in alike[word]:
                    self.relatives[f" {key} ".replace(f" {word} ", f" {other} ").strip()].add(key)

    def _add_pieces(self, corpus: Corpus) -> None:
        """Let "Energie" find "Bindungsenergie", and "StreamReader" find "ImageStreamReader"."""
        for word in self._words:
            for piece in self._language.pieces(word):
                if piece in self.same or has_syllables(piece):
                    self.relatives[piece].add(word)
        for name in filter(_CAMEL_CASE.search, corpus.spellings):
            humps, key = _HUMP.findall(name), self._language.lemma(name)
            if key in self.meaning_of and name.isalpha() and len(humps) <= _MOST_HUMPS:
                self.same[self._key(" ".join(humps))].add(key)
                for start, stop in combinations(range(len(humps) + 1), 2):
                    for piece in (self._key(gap.join(humps[start:stop])) for gap in ("", " ")):
                        if len(piece) >= _SHORTEST_PIECE and not self._is_stop_word(piece):
                            self.relatives[piece].add(key)

    def _add_common_words(self) -> Iterator[str]:
        """Give a key to each common word that is never said, and to other forms of those that are.

        The forms that share a stem share one key. Yields the keys.
        """
        language, key_of = self._language, dict[str, str]()
        listed = list(filter(str.isalpha, frequencies(language.code)))
        real = tagged_words().keys()
        endings = {ending for ending, _ in language.query_rules.endings} | {"e", "es"}
        forms = {base + end for base in [*self._families, *self._words] for end in endings}
        listed += sorted(forms & real)
        stems = snowball_stems(listed, language.code)
        wanted = self._families.keys() | islice(stems, _COMMON_WORDS)
        for word in self._words:  # no list has the plurals of all a course's words
            if word not in real and word + "s" not in real and word.isalpha():
                self.lemmas.setdefault(word + "s", word)
        for word, stem in zip(listed, stems, strict=True):
            is_new = word not in self.lemmas and word not in self.relatives
            if stem in wanted and is_new and word in real and not self._is_stop_word(word):
                family = self._families.get(stem, [])
                singulars = (word[:-1], word[:-2], word[:-3] + "y") if word.endswith("s") else ()
                if singular := next(filter(family.__contains__, singulars), None):
                    self.lemmas[word] = singular
                    continue
                self.lemmas[word] = key = key_of.setdefault(stem, word)
                if key == word:
                    self.relatives[key].update(family)
                    yield key

    def _add_other_spacings(self, mentions: Candidates) -> None:
        """Let "deadweight" find "dead weight", "data base" "database", and "d n a" "DNA"."""
        is_hyphenated = mentions.total(mentions.corpus.hyphenated[mentions.last_word]) > 0
        may_close = is_hyphenated | (mentions.frequency >= _SET_PHRASE)
        for key, is_set in zip(mentions.keys, may_close.tolist(), strict=True):
            if (
                (is_set or key[1:2] == " ")
                and " " in key
                and (closed := closed_up(key)) not in self.lemmas
            ):
                self.same[closed].add(key)
        for word in filterfalse(has_syllables, self._words):
            for cut in range(1, len(word) - 1):
                pieces = word[:cut], word[cut:]
                are_words = pieces[1] in self.lemmas and (
                    pieces[0] in self.lemmas if cut > 1 else len(word) > _SHORTEST_PIECE
                )
                if are_words and not any(map(self._is_stop_word, pieces)):
                    self.same[self._key(" ".join(pieces))].add(word)
        for name in (one for one in mentions.corpus.spellings if HALF_SPACE in one):
            if (key := self._language.lemma(name)) in self.meaning_of:
                self.same[self._key(name.replace(HALF_SPACE, " "))].add(key)
        for name in filter(re.compile("[A-Z]{3,6}").fullmatch, mentions.corpus.spellings):
            if (key := name.lower()) in self.meaning_of:
                self.same[self._key(" ".join(key))].add(key)

    def _add_wordings(self, keys: list[str]) -> None:
        """Let "lambda" find "λ", "5" find "five", and "sp 3" find "sp3"."""
        readings = self._language.query_rules.readings
        named = {
            word for pattern, *_ in readings for word in re.findall(r"\\b([a-z]+)\\b", pattern)
        }
        said = {word for key in keys for word in key.split()} if readings else set()
        odd = (word for word in said if word in named or not _PLAIN.fullmatch(word))
        ways = {word: list(map(self._key, wordings(word, readings))) for word in odd}
        for key in keys:
            if not ways.keys().isdisjoint(words := key.split()):
                for way in islice(
                    product(*(ways.get(word, [word]) for word in words)), MOST_WORDINGS
                ):
                    if all(way):
                        self.same[" ".join(way)].add(key)

    def _is_stop_word(self, word: str) -> bool:
        return word in self._language.grammar.stop_words


def _spoken_forms(corpus: Corpus) -> tuple[dict[str, str], Counter[str]]:
    """The lemma of each folded word of a corpus, and how often each is said."""
    language: Language = corpus.language
    lemmas: dict[str, str] = {}
    uses: Counter[str] = Counter()
    _, first, counts = np.unique(corpus.spelling, return_index=True, return_counts=True)
    for spelling in best_first(counts.astype(float)).tolist():  # of two that fold alike, the usual
        form = language.fold(corpus.spellings[spelling])
        lemmas.setdefault(form, corpus.lemmas[corpus.lemma[first[spelling]]])
        uses[form] += int(counts[spelling])
    return {lemma: lemma for lemma in corpus.lemmas} | lemmas, uses


def _differ_little(one: str, other: str) -> bool:
    """Whether two words have the same letters, but for one of each."""
    own, others = Counter(one), Counter(other)
    return (own - others).total() <= 1 and (others - own).total() <= 1 and (one + other).isalpha()


def _grouped(group_of: Mapping[str, str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key, group in group_of.items():
        groups[group].append(key)
    return dict(groups)
