"""Recognition beside a direct faster-whisper call, alignment, hits, prosody, and peak memory."""

import argparse
import io
import json
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import mean, median

import av
import numpy as np
from shared import LECTURESEARCH, print_table, run

from lecturesearch import Course
from lecturesearch.ingest.transcripts import read_cues
from lecturesearch.model import Cue
from lecturesearch.site.webvtt import webvtt
from lecturesearch.speech.decode import RATE, blocks, duration
from lecturesearch.speech.locate import locate
from lecturesearch.speech.models import load
from lecturesearch.speech.prosody import Request
from lecturesearch.speech.recognise import recognise
from lecturesearch.text.tokens import folded_text, words

HOUR = 3600
WORDS_PER_CAPTION = 10
RECOGNISE = """
import pathlib, sys
from lecturesearch.speech import models, recognise
print(sum(len(s.cues) for s in recognise.recognise(pathlib.Path(sys.argv[1]), models.load("base"))))
"""


def timed(function, *arguments, **options):
    started = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - started


def sound_of(path):
    return np.concatenate(list(blocks(path)))


def bare_mp3(samples):
    """Without headers, so that copies can be joined. No format is slower to seek in."""
    data = io.BytesIO()
    with av.open(data, "w", "mp3", options={"write_xing": "0", "id3v2_version": "0"}) as file:
        track = file.add_stream("libmp3lame", 44_100, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
        frame.sample_rate = RATE
        file.mux(track.encode(frame) + track.encode())
    return data.getvalue()


def word_errors(heard, script):
    """Substitutions, insertions and deletions, in percent of the script's words."""
    heard, script = folded_text(heard).split(), folded_text(script).split()
    row = list(range(len(heard) + 1))
    for i, said in enumerate(script, 1):
        above, row = row, [i]
        for j, word in enumerate(heard):
            row.append(min(above[j + 1] + 1, row[j] + 1, above[j] + (word != said)))
    return 100 * row[-1] / len(script)


def memory(lecture, scratch):
    """The long recording is silence but for the lecture at its start, middle and end."""
    speech, minute = bare_mp3(sound_of(lecture)), bare_mp3(np.zeros(60 * RATE, np.float32))
    rows = []
    for parts in ([speech], [speech, *[minute] * 87] * 2 + [speech]):
        with (scratch / "memory.mp3").open("wb") as file:
            file.writelines(parts)
        result = run(sys.executable, "-c", RECOGNISE, file.name)
        minutes = duration(Path(file.name)) / 60
        rows.append([minutes, int(result.output), result.seconds, round(result.megabytes)])
    print_table(["Minutes", "Words", "Seconds", "Peak MB"], rows)


def recognition(lecture, names):
    def ours(model):
        return " ".join(cue.text for stretch in recognise(lecture, model) for cue in stretch.cues)

    def direct(model):
        segments, _ = model.transcribe(sound_of(lecture), word_timestamps=True, vad_filter=True)
        return "".join(segment.text for segment in segments)

    script, rows = lecture.with_suffix(".txt").read_text(encoding="utf-8"), []
    for name in names:
        model = load(name)
        rows.append([name])
        for method in (ours, direct):
            text, seconds = timed(method, model)
            rows[-1] += [word_errors(text, script), duration(lecture) / seconds]
    print_table(["Model", "Word errors %", "× real time", "Direct: errors %", "Direct: ×"], rows)


def alignment(recording):
    """Each word is asked for as a term, knowing only the times of captions of ten words."""
    tier = recording.with_suffix(".TextGrid").read_text(encoding="utf-8").split('"phones"')[0]
    intervals = re.findall(r'([\d.]+)\n([\d.]+)\n"(.+)"', tier)
    reference = [Cue(float(start), float(end), word) for start, end, word in intervals]
    lines = [
        reference[i : i + WORDS_PER_CAPTION] for i in range(0, len(reference), WORDS_PER_CAPTION)
    ]
    captions = [Cue(w[0].start, w[-1].end, " ".join(word.text for word in w)) for w in lines]
    rows = []
    for method, language in (("Forced alignment", "en"), ("Syllables within a caption", "und")):
        errors = []
        for i, word in enumerate(reference):
            start, _, units = locate(recording, Request(captions, i, i + 1), language)
            if own := [unit for unit in units if unit.word == i]:
                errors += [start + own[0].start - word.start, start + own[-1].end - word.end]
        errors = [1000 * abs(error) for error in errors]
        rows.append([method, f"{len(errors) // 2}/{len(reference)}", mean(errors), median(errors)])
    print_table(["Word boundaries", "Words found", "Mean error, ms", "Median"], rows)


def course_with(scratch, name, files):
    (scratch / name).mkdir()
    for file, data in files.items():
        (scratch / name / file).write_bytes(data)
    return scratch / name


def hits(lecture, scratch):
    """The first three words of each caption, as an exact phrase in the recognised lecture."""
    course = Course(course_with(scratch, "alone", {"a.mp3": lecture.read_bytes()}))
    course.build()
    captions, errors = read_cues(lecture.with_suffix(".vtt").read_bytes()), []
    for start, _, text in captions:
        if found := course.search(f'"{" ".join(words(text)[:3])}"').hits:
            errors.append(min(abs(hit.start - start) for hit in found))
    row = [f"{len(errors)}/{len(captions)}", sum(e <= 1 for e in errors), mean(errors), max(errors)]
    print_table(["Phrases found", "Within 1 s", "Mean error, s", "Worst"], [row])


def prosody(lecture, scratch):
    """Cold `terms` with sound and without, on the lecture repeated to fill some hours."""
    (path := scratch / "once.mp3").write_bytes(once := bare_mp3(sound_of(lecture)))
    period, captions = duration(path), read_cues(lecture.with_suffix(".vtt").read_bytes())
    rows = []
    for copies in (1, round(HOUR / period), round(5 * HOUR / period)):
        cues = [
            Cue(start + copy * period, end + copy * period, text)
            for copy in range(copies)
            for start, end, text in captions
        ]
        mute = {"a.vtt": webvtt(cues).encode()}
        without, heard = (
            run(
                LECTURESEARCH,
                "terms",
                course_with(scratch, f"{copies}{len(files)}", files),
                "--json",
            )
            for files in (mute, mute | {"a.mp3": once * copies})
        )
        before, after = ([row["term"] for row in json.loads(r.output)] for r in (without, heard))
        seconds = heard.seconds - without.seconds
        kept = f"{len(set(before) & set(after))}/{len(before)}"
        moved = mean(abs(after.index(term) - i) for i, term in enumerate(before) if term in after)
        speed = copies * period / seconds
        rows.append([round(copies * period / 60), seconds, speed, kept, len(after), float(moved)])
    header = ["Minutes", "Added, s", "× real time", "Key terms kept", "Key terms", "Places moved"]
    print_table(header, rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds audio/")
    parser.add_argument("--models", nargs="+", default=["tiny", "base", "small"])
    arguments = parser.parse_args()
    lecture = arguments.shared / "audio/software-engineering-intro/intro.mp3"
    with tempfile.TemporaryDirectory() as scratch:
        # Fetch and convert the model apart, and measure memory first: a child inherits our peak.
        run(sys.executable, "-c", "from lecturesearch.speech.models import load; load('base')")
        memory(lecture, Path(scratch))
        recognition(lecture, arguments.models)
        alignment(arguments.shared / "audio/word-times/acoustic_corpus.wav")
        hits(lecture, Path(scratch))
        prosody(lecture, Path(scratch))


if __name__ == "__main__":
    main()
