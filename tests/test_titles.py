import pytest

from lecturesearch.ingest import titles


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("03-vectors", "3. Vectors"),
        ("06-newtons-laws-and-dna-ii", "6. Newton's laws and DNA II"),
        ("Lecture 3 [abcdefghijk]", "Lecture 3"),
        ("2024-03-05_half_life", "2024-03-05 half life"),
        ("Intro [Probability]", "Intro [Probability]"),
        ("Well-known X-rays", "Well-known X-rays"),
    ],
)
def test_titles_read_naturally(name, title):
    assert titles.title(name, "we use Newton's laws on DNA, and Newton's ideas on DNA") == title
