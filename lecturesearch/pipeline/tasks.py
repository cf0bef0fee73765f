"""The tasks that find a course's terms and tag its segments, here or on a worker."""

from collections.abc import Sequence

from lecturesearch.index.contents import TaggedCourse
from lecturesearch.model import Method, Term
from lecturesearch.pipeline.analysis import Analysis
from lecturesearch.runner.progress import Progress, during, silent
from lecturesearch.snapshot.snapshot import CourseText
from lecturesearch.speech.mentions import Measure, MentionProsody
from lecturesearch.terms.extract import Recipe, extract


def analyse(script: CourseText, measure: Measure, progress: Progress) -> Analysis:
    lectures, slides, language, settings, recordings = script
    prosody = MentionProsody(lectures, recordings, language, measure)
    return Analysis(lectures, slides, language, progress, prosody=prosody, settings=settings)


def rank(
    script: CourseText, measure: Measure, method: Method, progress: Progress = silent
) -> list[Term]:
    return _ranked(analyse(script, measure, progress), method, progress)


def fit(
    script: CourseText, measure: Measure, ranked: Sequence[Term] | None, progress: Progress = silent
) -> tuple[Sequence[Term], TaggedCourse]:
    """The terms by the default method, unless they are known, and the course tagged with them."""
    analysis = analyse(script, measure, progress)
    ranked = _ranked(analysis, Method.TWO_STAGE, progress) if ranked is None else ranked
    return ranked, analysis.tagged(ranked)


def _ranked(analysis: Analysis, method: Method, progress: Progress) -> list[Term]:
    with during(progress, "Ranking terms"):
        return extract(analysis.dataset, Recipe(method)).terms()
