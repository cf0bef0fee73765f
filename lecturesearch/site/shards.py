"""Pack the search data of one course, or of many, so that a query loads only what it needs.

templates/search/store.js reads the files. Each is named for its content, and search.html has the
names. So one rename switches a site from the old data to the new.
"""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from msgspec.json import encode

from lecturesearch.index import correction, hits, query, ranking, unspaced
from lecturesearch.model import LONGEST_TERM
from lecturesearch.site.dictionary import DICTIONARY_LETTERS, DICTIONARY_SHARDS, dictionary_name
from lecturesearch.site.search_data import (
    BLOCKS,
    ENDINGS,
    OPENING,
    SEGMENTS_PER_TEXT,
    SearchData,
    script,
)
from lecturesearch.storage.digests import digest
from lecturesearch.text import notation
from lecturesearch.text.lexicon import BEST_TEACHING, PRESENCE_UNIT, Lexicon
from lecturesearch.text.script import UNSPACED
from lecturesearch.text.sentences import LONGEST_LEAD, SENTENCE_REACH
from lecturesearch.text.tokens import SENTENCE_END, WORD

_SHARD = 18_000  # bytes at most, on average, which is near 6 kB compressed
_NAME_LENGTH = 6
_MOST_NAMES = 128  # past that, shards share them, or search.html would be mostly names

_CONSTANTS = {
    "opening": OPENING,
    "ending": f"[{ENDINGS}]+$",
    "dictionaryLetters": DICTIONARY_LETTERS,
    "segmentsPerText": SEGMENTS_PER_TEXT,
    "word": WORD.pattern,
    "sentenceEnd": SENTENCE_END.pattern,
    "longestLead": LONGEST_LEAD,
    "phraseLead": hits.PHRASE_LEAD,
    "sentenceReach": SENTENCE_REACH,
    "symbol": notation.SYMBOL.pattern,
    "mostWordings": notation.MOST_WORDINGS,
    "bestTeaching": BEST_TEACHING,
    "presenceUnit": PRESENCE_UNIT,
    "longestTerm": LONGEST_TERM,
    "maxWords": query.MAX_WORDS,
    "maxCharacters": query.MAX_CHARACTERS,
    "tooLong": query.TOO_LONG,
    "quotes": query.QUOTES,
    "longestFormula": query.LONGEST_FORMULA,
    "phraseShare": query.PHRASE_SHARE,
    "unknownWeight": query.UNKNOWN_WEIGHT,
    "longestRun": unspaced.LONGEST_RUN,
    "unspaced": UNSPACED,
    "unfinishedLetters": correction.UNFINISHED_LETTERS,
    "shortestBase": correction.SHORTEST_BASE,
    "shortestRealBase": correction.SHORTEST_REAL_BASE,
    "shortestInitials": correction.SHORTEST_INITIALS,
    "shortestForEdits": correction.SHORTEST_FOR_EDITS,
    "fade": ranking.FADE,
    "ownShare": ranking.OWN_SHARE,
    "leastShare": ranking.LEAST_SHARE,
    "leastUnsaid": ranking.LEAST_UNSAID,
    "leastTogether": ranking.LEAST_TOGETHER,
    "longestGap": ranking.LONGEST_GAP,
    "reach": ranking.REACH,
    "openingShare": hits.OPENING_SHARE,
    "goodFit": ranking.GOOD_FIT,
}


class Group(NamedTuple):
    """What a search can be narrowed to: a lecture, or in a portal a course."""

    id: str
    title: str
    segments: int
    root: str = ""  # of a course's own site


def search_files(
    parts: Sequence[SearchData],
    groups: Sequence[Group],
    lexicon: Lexicon,
    terms: Iterable[tuple[str, str]],
) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The setup that search.html carries inline, and the search files by address.

    `parts` has each course's data, and `terms` has each address and name to suggest.
    """
    kinds = {
        "words": _shards([part.words for part in parts]),
        "positions": _shards([part.positions for part in parts]),
        "key-terms": [encode(lexicon.key_terms)],
        "vocabulary": [encode(lexicon.vocabulary)],
    }
    names = {kind: _names(shards) for kind, shards in kinds.items()}
    files = {
        f"search/{kind}-{number}.{names[kind][number % _MOST_NAMES]}.js": script(shard)
        for kind, shards in kinds.items()
        for number, shard in enumerate(shards)
    }
    letters = set("".join(lexicon.key_terms))
    variants = {old: new for old, new in lexicon.variants.items() if letters.issuperset(new)}
    files["search/terms.js"] = script(encode([[(t, url) for url, t in terms], variants]))
    setup = {
        "parts": [(part.lectures, part.stride) for part in parts],
        "groups": groups,
        "names": {kind: (len(kinds[kind]), own) for kind, own in names.items()}
        | {"dictionary": (DICTIONARY_SHARDS, [dictionary_name(lexicon.languages)])},
        **lexicon.rules._asdict(),
        "stopWords": " ".join(lexicon.stop_words),
        "variants": "".join(f"{old}{new} " for old, new in lexicon.variants.items()),
        **_CONSTANTS,
    }
    return setup, files


def _names(shards: Sequence[bytes]) -> list[str]:
    count = min(len(shards), _MOST_NAMES)
    return [digest(*shards[number::count])[:_NAME_LENGTH] for number in range(count)]


def _shards(parts: Sequence[Sequence[str]]) -> list[bytes]:
    """Pack blocks into shards, each a list of blocks for each course, without parsing."""
    size = sum(map(len, chain(*parts)))
    count = min(BLOCKS, 1 << (size // _SHARD).bit_length())

    def listed(items: Any) -> str:
        return f"[{','.join(filter(None, items))}]"

    return [
        listed(listed(blocks[number::count]) for blocks in parts).encode()
        for number in range(count)
    ]
