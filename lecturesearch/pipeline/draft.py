"""Add new and changed lectures to a tagged course at once, with the key terms that it has.

Only those lectures are analysed, each weight as if they were the whole course. The refit follows.
"""

from dataclasses import replace

import numpy as np

from lecturesearch.index.contents import TaggedCourse, end_to_end
from lecturesearch.model import TaggedSegment
from lecturesearch.pipeline.analysis import Analysis, lecture_version
from lecturesearch.runner.progress import silent
from lecturesearch.snapshot.snapshot import CourseText
from lecturesearch.tagging.postings import spliced
from lecturesearch.terms.arrays import Ints
from lecturesearch.text.lexicon import Lexicon


def draft(text: CourseText, last: TaggedCourse) -> tuple[TaggedCourse, list[str]] | None:
    """The `last` course brought up to `text`, and the ids of its new or changed lectures.

    `None` if there are none, or so many that a refit would be about as quick.
    """
    versions = {one.id: lecture_version(one, text.slides, text.audience) for one in text.lectures}
    known = {lecture.version for lecture in last.lectures}
    new = [lecture for lecture in text.lectures if versions[lecture.id] not in known]
    if not new or len(new) > len(text.lectures) / 2:
        return None
    slides = {one.id: text.slides[one.id] for one in new if one.id in text.slides}
    notices = {one.segment.text for one in last.segments if last.is_notice(one.number)}
    analysis = Analysis(
        new, slides, text.language, silent, audience=text.audience, also=last.terms, notices=notices
    )
    fresh = analysis.tagged(list(last.terms.values()))

    by_version = {one.version: (course, one) for course in (last, fresh) for one in course.lectures}
    chosen = [by_version[version] for version in versions.values()]
    segments: list[TaggedSegment] = []
    folded = []
    moves = {course: np.full(len(course), -1) for course in (last, fresh)}
    for course, lecture in chosen:
        for number in lecture.segments:
            moves[course][number] = len(segments)
            segments.append(course.segments[number]._replace(number=len(segments)))
            folded.append(course.folded[number])
    said = {key for one in segments if one.segment.slide is None for key in one.weights}
    drafted = replace(
        last,
        lectures=end_to_end(lecture for _, lecture in chosen),
        lexicon=_widened(last.lexicon, fresh.lexicon, [moves[last], moves[fresh]]),
        terms={key: term for key, term in last.terms.items() if key in said},
        forwards={old: key for old, key in last.forwards.items() if key in said},
        segments=segments,
        folded=folded,
    )
    return drafted, [lecture.id for lecture in new]


def _widened(old: Lexicon, new: Lexicon, moves: list[Ints]) -> Lexicon:
    """The old lexicon with the new one's words. `moves` has each's new segment numbers."""
    newly_said = new.lemmas.keys() & set(new.vocabulary).difference(old.vocabulary)
    both = old._replace(
        lemmas={
            **new.lemmas,
            **old.lemmas,
            **{word: new.lemmas[word] for word in sorted(newly_said)},
        },
        senses=spliced(old.senses, new.senses, moves),
        stop_words=[word for word in old.stop_words if word in new.stop_words],
        variants=new.variants | old.variants,
    )

    def still_said(entries: list[str]) -> list[str]:
        senses = (both.senses.get(both.key(entry.split())) for entry in entries)
        return [one for one, sense in zip(entries, senses, strict=True) if not sense or sense.depth]

    vocabulary = still_said(list(dict.fromkeys(old.vocabulary + new.vocabulary)))
    return both._replace(key_terms=still_said(old.key_terms), vocabulary=vocabulary)
