"""Fit how chapters are cut and named, and score both with each course left out in turn.

People cut five courses of the campus into titled clips. These are joined again into lectures, and
each seam is a mark. Rewrites lecturesearch/site/chapters/weights.py with the fit to all five.
"""

import csv
import re
import tarfile
from bisect import bisect_left
from collections import defaultdict
from fnmatch import fnmatch
from itertools import pairwise, product
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from shared import Shared, print_table

from lecturesearch.index.contents import TaggedCourse
from lecturesearch.ingest.transcripts import read_cues
from lecturesearch.languages.english import English
from lecturesearch.model import Cue, Lecture, Method
from lecturesearch.pipeline.analysis import Analysis
from lecturesearch.runner.progress import silent
from lecturesearch.site.chapters import weights
from lecturesearch.site.chapters.chapter import Chapters, passages
from lecturesearch.site.chapters.names import Namer
from lecturesearch.site.chapters.sentences import Position
from lecturesearch.site.chapters.topics import Urn
from lecturesearch.terms.extract import Recipe, extract

COURSES = {
    "8.04": "8-04-*-2016",
    "RES.6-012": "res-6-012-*",
    "15.071": "15-071-*",
    "8.01SC": "8-01sc-*",
    "6.042J": "6-042j-*-2015",
}
URNS = [Urn(*pair) for pair in product([0.25, 0.5, 1, 2], [2, 3, 4, 5, 7, 10, 14])]
NEAR = 45  # seconds
LECTURE = 45 * 60  # seconds, at least
# What a clip's first and last sentences say that the middle of a lecture would not.
SEAM = re.compile(
    r"(?i)\b(?:videos?|segments?|clips?|welcome|hello|hi|thanks?|see you|good luck|pause|my name"
    r"|(?:this|next|last|previous) (?:lecture|sequence|lesson|recitation|week|unit|module|time"
    r"|section)|Creative Commons|OpenCourseWare|ocw|donation)\b"
)
ENGLISH = English()
HEADER = '''"""The fitted numbers by which chapters are cut and named.

Written by benchmarks/chapters.py.
"""

from lecturesearch.site.chapters.topics import Urn

'''


class Marked(NamedTuple):
    course: TaggedCourse
    marks: dict  # each lecture's starts and titles, the first at its start


def trimmed(cues):
    """A clip's cues, less the greetings and notices at its ends and all that lies outside them."""
    sentences = [[]]
    for cue in cues:
        for text in re.split(r"(?<=[.?!])\s+", cue.text):
            sentences[-1].append(cue._replace(text=text))
            if text.endswith((".", "?", "!")):
                sentences.append([])
    sentences.pop()  # it is empty, or was cut off
    texts = (" ".join(cue.text for cue in sentence) for sentence in sentences)
    seams = [at for at, text in enumerate(texts) if SEAM.search(text)]
    start = max((at + 1 for at in seams if at < 4), default=0)
    stop = min((at for at in seams if at >= len(sentences) - 3), default=len(sentences))
    return [cue for sentence in sentences[start:stop] for cue in sentence]


def joined(clips):
    """Clips, as titles and cues, laid end to end with no pause between them."""
    lectures, marks, cues, own = [], {}, [], []
    for title, clip in clips:
        if not clip:
            continue
        own.append((cues[-1].end if cues else 0, title))
        shift = own[-1][0] - clip[0].start
        cues += [Cue(cue.start + shift, cue.end + shift, cue.text) for cue in clip]
        if cues[-1].end > LECTURE:
            lectures.append(Lecture(name := f"{len(lectures):03}", name, cues))
            marks[name], cues, own = own, [], []
    return Marked(tagged(lectures), marks)


def tagged(lectures):
    analysis = Analysis(lectures, {}, "en", silent)
    return analysis.tagged(extract(analysis.dataset, Recipe(Method.TWO_STAGE)).terms())


def campus(shared):
    clips = defaultdict(dict)
    with tarfile.open(shared.root / "campus.tar.xz") as archive:
        for member in archive:
            path = PurePosixPath(member.name)
            for name, pattern in COURSES.items():
                if fnmatch(path.parent.name, pattern) and path.suffix == ".srt":
                    cues = read_cues(archive.extractfile(member).read(), ".srt")
                    clips[name][path.stem] = trimmed(cues)
    return {name: joined(sorted(clips[name].items())) for name in COURSES}


def photoshop(shared):
    """Tutorials whose parts people marked. Nothing is fitted to them."""
    folder, marks = shared.root / "courses/photoshop", defaultdict(list)
    with (folder / "chapters.tsv").open(encoding="utf-8") as file:
        for title, place in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            lecture, _, span = place.rpartition(":")
            marks[lecture].append((float(span.partition("-")[0]), title))
    files = sorted((folder / "lectures").iterdir())
    lectures = [Lecture(f.stem, f.stem, read_cues(f.read_bytes(), f.suffix)) for f in files]
    return Marked(tagged(lectures), {one.id: sorted(marks[one.id]) for one in lectures})


def counts(marked, urn, near=NEAR):
    """Marks and starts; and the marks that are near a start, or one of as many even starts.

    Last comes how many the even starts would find on average if they were shifted at random.
    """
    total, chapters = np.zeros(5), Chapters(marked.course, {}, urn)
    for lecture in marked.course.lectures:
        marks = [start for start, _ in marked.marks[lecture.id][1:]]
        starts = [one.start for one in chapters.of(lecture)[1:]]
        even = np.linspace(0, lecture.duration, len(starts) + 2)[1:-1]
        hits = (
            sum(any(abs(mark - start) <= near for start in some) for mark in marks)
            for some in (starts, even)
        )
        chance = len(marks) * min(1, 2 * near * len(starts) / lecture.duration)
        total += [len(marks), len(starts), *hits, chance]
    return total


def best_urn(results, courses):
    """The one that finds most marks, of those that make no more chapters than people did."""
    totals = {urn: sum(results[name][urn] for name in courses) for urn in URNS}
    found = {urn: hits for urn, (marks, starts, hits, *_) in totals.items() if starts <= marks}
    return max(found, key=found.get)


def cut_row(name, count):
    marks, starts, hits, even, chance = count
    return [name, int(marks), int(starts), *(100 * count[2:] / marks), hits / even, hits / chance]


def stems(text):
    lemmas = set(ENGLISH.key(text).split()) - ENGLISH.grammar.stop_words
    return {ENGLISH.stem(one) for one in lemmas - ENGLISH.grammar.classroom_words if one.isalpha()}


def naming_examples(marked):
    """For each clip, its terms' signs, and how far each term's words are those of its title."""
    course, examples = marked.course, []
    namer = Namer(course, weights.NAMING)
    for lecture in course.lectures:
        spoken = [course.segments[number] for number in lecture.spoken]
        marks, times = marked.marks[lecture.id], [one.segment.start for one in spoken]
        edges = [Position(bisect_left(times, start - 20)) for start, _ in marks]
        for (_, title), edge in zip(marks, pairwise([*edges, Position(len(spoken))]), strict=True):
            if signs := namer.signs(list(passages(spoken, *edge)), is_first=edge[0] == (0, 0)):
                wanted, terms = stems(title), list(map(stems, signs))
                match = [2 * len(one & wanted) / (len(one) + len(wanted) or 1) for one in terms]
                rows = [[own[name] for name in weights.NAMING] for own in signs.values()]
                examples.append((np.array(rows, float), np.array(match)))
    return examples


def naming_weights(examples):
    """A softmax over each clip's terms, fitted to choose those nearest to its title."""
    signs, matches = zip(*(one for one in examples if one[1].any()), strict=True)
    clip = np.repeat(np.arange(len(signs)), list(map(len, signs)))
    rows = np.vstack(signs)
    wanted = np.concatenate([(one == one.max()) / (one == one.max()).sum() for one in matches])

    def loss(fitted):
        odds = np.exp(rows @ fitted)
        chance = odds / np.bincount(clip, odds)[clip]
        return fitted @ fitted / 2 - wanted @ np.log(chance), fitted + rows.T @ (chance - wanted)

    return minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x


def main():
    shared = Shared(__doc__)
    courses = campus(shared)
    others = {name: [other for other in courses if other != name] for name in courses}

    examples, rows = {name: naming_examples(one) for name, one in courses.items()}, []
    naming = {
        name: naming_weights([one for other in fitted_to for one in examples[other]])
        for name, fitted_to in {**others, "all": list(courses)}.items()
    }
    for name, own in examples.items():
        chosen = [match[(signs @ naming[name]).argmax()] > 0 for signs, match in own]
        possible = [match.any() for _, match in own]
        rows.append([name, len(own), 100 * np.mean(chosen), 100 * np.mean(possible)])
    print_table(["Left out", "Clips", "First term has a word of the title, %", "Any has, %"], rows)

    results = {name: {urn: counts(one, urn) for urn in URNS} for name, one in courses.items()}
    left_out = {name: results[name][best_urn(results, others[name])] for name in courses}
    urn, tutorials = best_urn(results, courses), photoshop(shared)
    rows = [
        *(cut_row(name, count) for name, count in left_out.items()),
        cut_row("All five", sum(left_out.values())),
        *(cut_row(f"Photoshop, {near} s", counts(tutorials, urn, near)) for near in (NEAR, 10)),
    ]
    found = ["Marks found, %", "Evenly, %", "By chance, %", "Times even", "Times chance"]
    print_table(["Left out", "Marks", "Starts", *found], rows)

    fitted = zip(weights.NAMING, naming["all"], strict=True)
    lines = "".join(f'    "{name}": {weight:.2f},\n' for name, weight in fitted)
    Path(weights.__file__).write_text(f"{HEADER}URN = {urn}\nNAMING = {{\n{lines}}}\n")


if __name__ == "__main__":
    main()
