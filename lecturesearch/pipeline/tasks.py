"""The tasks that find a course's terms and tag its segments, here or on a worker."""

from typing import NamedTuple

from lecturesearch.index.contents import TaggedCourse
from lecturesearch.model import Method, Term
from lecturesearch.pipeline.analysis import Analysis
from lecturesearch.pipeline.prosody import KnownProsody
from lecturesearch.runner.progress import Progress, during, silent
from lecturesearch.snapshot.snapshot import CourseText
from lecturesearch.speech.mentions import Clip, Measure, MentionProsody
from lecturesearch.terms.extract import Recipe, extract


class Ranked(NamedTuple):
    """Every candidate, best first. The order is provisional while any mention is unmeasured."""

    terms: list[Term]
    unmeasured: list[Clip]


class Fit(NamedTuple):
    """The ranked candidates, as in `Ranked`, and the course tagged with the key terms."""

    terms: list[Term]
    unmeasured: list[Clip]
    course: TaggedCourse


def analyse(text: CourseText, measure: Measure, progress: Progress) -> Analysis:
    """Cut the lectures into segments and find the candidates."""
    lectures, slides, audience, recordings, language, settings = text
    prosody = MentionProsody(lectures, recordings, language, measure)
    return Analysis(
        lectures, slides, language, progress, audience=audience, prosody=prosody, settings=settings
    )


def rank(
    text: CourseText, prosody: KnownProsody, method: Method, progress: Progress = silent
) -> Ranked:
    """Rank the candidates by a method that needs only the lectures."""
    return Ranked(_ranked(analyse(text, prosody, progress), method, progress), prosody.unmeasured)


def fit(
    text: CourseText, prosody: KnownProsody, terms: list[Term] | None, progress: Progress = silent
) -> Fit:
    """Rank the candidates by the default method, unless `terms` has that, and tag the course."""
    analysis = analyse(text, prosody, progress)
    terms = _ranked(analysis, Method.TWO_STAGE, progress) if terms is None else terms
    return Fit(terms, prosody.unmeasured, analysis.tagged(terms))


def _ranked(analysis: Analysis, method: Method, progress: Progress) -> list[Term]:
    with during(progress, "Ranking terms"):
        return extract(analysis.dataset, Recipe(method)).terms()
