"""What words mean, as vectors: WordLlama's token embeddings, which come in its package."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy import sparse
from tokenizers import Tokenizer

from lecturesearch.languages.language import package_file


class Embedded(NamedTuple):
    """What the embeddings say of some words. Each array has a row for each."""

    vectors: NDArray[np.float32]  # the normalised sum of its tokens' embeddings
    tokens: NDArray[np.int64]  # how many it has; only a common word is a single token
    substance: NDArray[np.float32]  # the length of their mean, which is small for an empty word


def word_vectors(words: list[str]) -> NDArray[np.float32]:
    """A unit vector for each word, one to a row: the normalised sum of its tokens' embeddings."""
    return embedded(words).vectors


def embedded(words: list[str]) -> Embedded:
    """Each word's vector, with two measures of how much it says."""
    tokenizer, embeddings = embedding_model()
    tokens = [tokenizer.encode(word, add_special_tokens=False).ids for word in words]
    used, column = np.unique(np.concatenate(tokens), return_inverse=True)
    ends = np.cumsum([0, *map(len, tokens)])
    vectors = sparse.csr_array((np.ones(len(column), np.float32), column, ends)) @ embeddings[
        used
    ].astype(np.float32)
    length, count = np.linalg.norm(vectors, axis=1), np.diff(ends)
    return Embedded(vectors / length[:, None], count, (length / count).astype(np.float32))


@cache
def embedding_model() -> tuple[Any, NDArray[np.float16]]:
    """Read directly, since importing WordLlama is slow and its loader may go to the network."""
    tokenizer = package_file("wordllama", "tokenizers/l2_supercat_tokenizer_config.json")
    (embeddings,) = load_file(
        package_file("wordllama", "weights/l2_supercat_256.safetensors")
    ).values()
    return Tokenizer.from_file(str(tokenizer)), embeddings
