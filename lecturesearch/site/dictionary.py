"""The files by which the browser tells a real word from a typo. They are alike for all courses."""

from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from msgspec.json import encode

from lecturesearch.languages.dictionary import real_words
from lecturesearch.site.search_data import backwards, block_of, script

DICTIONARY_SHARDS = 64
DICTIONARY_LETTERS = 3  # by so many first letters a word goes to its shard


def dictionary_name(languages: tuple[str, ...]) -> str:
    """What the files of these languages' dictionary are named for."""
    return "-".join(languages)


@lru_cache(maxsize=1)
def dictionary_files(languages: tuple[str, ...]) -> dict[str, bytes]:
    """The real words of these languages, in shards by address."""
    shards: dict[int, list[str]] = defaultdict(list)
    every = sorted(frozenset().union(*map(real_words, languages)))
    for letters, words in groupby(every, itemgetter(slice(DICTIONARY_LETTERS))):
        shards[block_of(letters) % DICTIONARY_SHARDS] += words
    name = dictionary_name(languages)
    return {
        f"search/dictionary-{number}.{name}.js": script(encode(backwards(" ".join(shards[number]))))
        for number in range(DICTIONARY_SHARDS)
    }
