"""The Whoosh schema of a course."""

from collections.abc import Iterator, Mapping
from typing import Any

from whoosh import analysis, columns, fields, formats


class WeightedKeys(fields.FieldType):  # type: ignore[misc]
    """A field whose value maps keys to weights. Nothing is analysed while indexing."""

    def __init__(self, analyzer: Any = None, *, stored: bool = False) -> None:
        super().__init__(formats.Existence(), analyzer or analysis.IDAnalyzer(), stored=stored)

    def index(
        self, value: Mapping[str, float], **_: Any
    ) -> Iterator[tuple[bytes, int, float, bytes]]:
        """Whoosh's postings for a dict of keys and their weights."""
        return ((key.encode(), 1, weight, b"") for key, weight in value.items())


def schema() -> fields.Schema:
    """The schema of a course's index, which has a document for each segment, in teaching order."""
    return fields.Schema(
        terms=WeightedKeys(stored=True),
        # Exact phrases are found by scanning this, which is far quicker to write than positions.
        folded=fields.COLUMN(columns.VarBytesColumn()),
        segment=fields.STORED,
        mentions=fields.STORED,
        definitions=fields.STORED,
    )
