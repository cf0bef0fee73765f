"""What words mean, as vectors: WordLlama's token embeddings, which come in its package."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy import sparse
from tokenizers import Tokenizer

from lecturesearch.languages.language import package_file


def word_vectors(words: list[str]) -> NDArray[np.float32]:
    """A unit vector for each word, one to a row: the normalised sum of its tokens' embeddings."""
    tokenizer, embeddings = embedding_model()
    tokens = [tokenizer.encode(word, add_special_tokens=False).ids for word in words]
    used, column = np.unique(np.concatenate(tokens), return_inverse=True)
    ends = np.cumsum([0, *map(len, tokens)])
    vectors = sparse.csr_array((np.ones(len(column), np.float32), column, ends)) @ embeddings[
        used
    ].astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


@cache
def embedding_model() -> tuple[Any, NDArray[np.float16]]:
    """Read directly, since importing WordLlama is slow and its loader may go to the network."""
    tokenizer = package_file("wordllama", "tokenizers/l2_supercat_tokenizer_config.json")
    (embeddings,) = load_file(
        package_file("wordllama", "weights/l2_supercat_256.safetensors")
    ).values()
    return Tokenizer.from_file(str(tokenizer)), embeddings
