"""Find the candidates that are names of one thing. A wrong pair is worse than a missed one."""

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain

from lecturesearch.languages.grammar import WordClass
from lecturesearch.languages.language import Language
from lecturesearch.terms.aliases import acronyms, closed_up
from lecturesearch.terms.candidates import Candidates
from lecturesearch.terms.signal_phrases import runs_on

_Pairs = Iterator[tuple[int, int]]
# What British spelling has over American: "colour", "haemoglobin", and the s of "ionise".
_BRITISH = re.compile(r"(?<=..o)u(?=r)|a(?=em)|(?<=...[iy])[sz](?=e|ing|ation)")
_NEW_SENSE = re.compile("(?:ity|[sz]ation|[eo]r|ist)$")  # "elasticity" is not "elastic"
_SHORTEST_MISSPELT = 7  # letters; a slip in a shorter word too often gives another word
_SHORTEST_ACRONYM = 3  # two capitals are as often a variable or a genotype


def namesakes(candidates: Candidates) -> list[list[int]]:
    """The groups of two or more candidates that name one thing."""
    group_of: dict[int, frozenset[int]] = {}
    for pair in chain(_spellings(candidates), _word_forms(candidates), _abbreviations(candidates)):
        group = frozenset(pair).union(*(group_of.get(one, ()) for one in pair))
        group_of |= dict.fromkeys(group, group)
    return sorted(map(sorted, set(group_of.values())))


def _spellings(candidates: Candidates) -> _Pairs:
    """Pairs that differ in spaces, in a spelling, or as "rate of decay" and "decay rate" do."""
    corpus, language = candidates.corpus, candidates.corpus.language
    standard = _standard_spellings(sorted(set(" ".join(candidates.keys).split())), language)
    # A number of waves is no wave number, and "case of discrete" is cut short.
    is_singular = corpus.is_spelled(lambda word: word[-1] != "s")
    ends_in_noun = (is_singular & corpus.is_of_class(WordClass.NOUN))[candidates.last_word]
    may_turn = candidates.mean(ends_in_noun & ~runs_on(candidates)) > 0.5

    def form(key: str, turns: bool) -> str:
        head, _, rest = key.partition(" of ")
        # A function of cost is no cost function.
        if rest and turns and head not in language.grammar.kinds:
            key = f"{rest} {head}"
        return closed_up(" ".join(map(standard.__getitem__, key.split())))

    return _alike(map(form, candidates.keys, may_turn.tolist()))


def _standard_spellings(words: list[str], language: Language) -> dict[str, str]:
    """For each word, a form that it shares with its misspellings and its regional spellings."""
    standard = {word: _BRITISH.sub("", word) for word in words}
    for word in words:
        if len(word) >= _SHORTEST_MISSPELT and word.isalpha() and not language.is_word(word):
            meant = next((other for other in _slips(word) if other in standard), word)
            standard[word] = standard[meant]
    return standard


def _slips(word: str) -> Iterator[str]:
    """The word with two inner letters swapped, or a doubling or an umlaut's e added or dropped.

    One letter for another is no slip: that is all that parts "alkene" from "alkyne".
    """
    for at in range(1, len(word) - 2):
        before, letter, following, after = word[:at], word[at], word[at + 1], word[at + 2 :]
        if letter != following:
            yield before + following + letter + after
        for added in letter + "e" * (letter in "aou"):
            yield before + letter + ("" if following == added else added + following) + after


def _word_forms(candidates: Candidates) -> _Pairs:
    """Pairs of phrases with the same stems, as "induction hypothesis" and "inductive hypothesis".

    Different nouns at the head are different things, as "DNA sequence" and "DNA sequencing" are.
    """
    corpus = candidates.corpus
    heads = candidates.head_word[candidates.first_mention]
    is_noun = corpus.is_of_class(WordClass.NOUN, WordClass.GERUND)[heads]
    for one, other in _alike(candidates.stems):
        differing = set(candidates.keys[one].split()) ^ set(candidates.keys[other].split())
        is_same_head = corpus.lemma[heads[one]] == corpus.lemma[heads[other]]
        if (
            candidates.length[one] > 1
            and (is_same_head or is_noun[one] != is_noun[other])
            and not any(map(_NEW_SENSE.search, differing))
        ):
            yield one, other


def _abbreviations(candidates: Candidates) -> _Pairs:
    return (
        (phrase, candidates.keys.index(acronym))
        for phrase, acronym in acronyms(candidates)
        if len(acronym) >= _SHORTEST_ACRONYM
    )


def _alike(forms: Iterable[Hashable]) -> _Pairs:
    """The pairs of places that have the same form."""
    places: dict[Hashable, list[int]] = {}
    for place, form in enumerate(forms):
        earlier = places.setdefault(form, [])
        for other in earlier:
            yield other, place
        earlier.append(place)
