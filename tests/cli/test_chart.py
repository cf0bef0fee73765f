"""The evaluation's chart, in each of its formats."""

from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image

from lecturesearch.cli.chart import write_chart
from lecturesearch.evaluation.scores import Evaluation, Score

SCORES = [Score("tfidf", 9, 20, 40, 26.7, 0, 0), Score("a & b", 0, 0, 0, 0, 0, 0)]
EVALUATION = Evaluation(30, 25, SCORES, {})


@pytest.mark.parametrize("name", ["a.svg", "a.PDF"])
def test_the_methods_and_their_scores_are_labelled(tmp_path, name):
    write_chart(EVALUATION, path := tmp_path / name)
    if name == "a.svg":
        text = " ".join(ElementTree.parse(path).getroot().itertext())
    else:
        text = pypdfium2.PdfDocument(path)[0].get_textpage().get_text_range()
    assert all(label in text for label in ["Recall", "tfidf", "a & b", "26.7", "list of 30 terms"])


def test_twice_the_score_is_twice_the_bar(tmp_path):
    write_chart(EVALUATION, tmp_path / "a.png")
    with Image.open(tmp_path / "a.png") as image:
        area = {bytes(colour).hex(): count for count, colour in image.getcolors(1 << 16)}
    assert area["d9b44a"] / area["9db7c0"] == pytest.approx(2, abs=0.1)
