"""Write a lecture in each form that tools export. benchmarks/reading.py uses these too.

A lecture is a list of lines, and a line a list of (start, end, word) in milliseconds.
"""

import json
from collections.abc import Callable
from io import BytesIO
from itertools import chain
from typing import NamedTuple
from xml.sax.saxutils import escape

import docx

from tests.support.helpers import stamp

HOSTS = ["Host One", "Guest Two"]


class Form(NamedTuple):
    suffix: str
    times: str | None  # what has a time of its own: "words", "lines", or lines to the "second"
    write: Callable

    def bytes(self, lines):
        written = self.write(lines)
        if isinstance(written, dict | list):
            written = json.dumps(written, ensure_ascii=False)
        return written if isinstance(written, bytes) else written.encode()


def spans(lines):
    return [(line[0][0], line[-1][1], " ".join(word for *_, word in line)) for line in lines]


def clock(ms, separator="."):
    return stamp(ms / 1000, separator)


def short(ms):
    return clock(ms)[:-4].removeprefix("00:").removeprefix("0")


def each(lines, block, between="\n\n"):
    return between.join(block(i, *span) for i, span in enumerate(spans(lines))) + "\n"


def srt(lines):
    return each(
        lines, lambda i, a, b, text: f"{i + 1}\n{clock(a, ',')} --> {clock(b, ',')}\n{text}"
    )


def vtt(lines):
    return "WEBVTT\n\n" + each(
        lines, lambda i, a, b, text: f"{clock(a)} --> {clock(b)}\n<v Host>{escape(text)}</v>"
    )


def rolling_vtt(lines):
    blocks, shown = ["WEBVTT\nKind: captions"], " "
    for (first, *rest), (start, end, text) in zip(lines, spans(lines), strict=True):
        timed = escape(first[2]) + "".join(f"<{clock(a)}><c> {escape(w)}</c>" for a, _, w in rest)
        blocks.append(f"{clock(start)} --> {clock(end)} align:start position:0%\n{shown}\n{timed}")
        blocks.append(f"{clock(end)} --> {clock(end + 10)}\n{(shown := escape(text))}\n ")
    return "\n\n".join(blocks) + "\n"


def sbv(lines):
    return each(lines, lambda i, a, b, text: f"{clock(a)[1:]},{clock(b)[1:]}\n{text}")


def ttml(lines, time=clock, namespace="http://www.w3.org/ns/ttml", rate=""):
    body = each(lines, lambda i, a, b, t: f'<p begin="{time(a)}" end="{time(b)}">{escape(t)}</p>')
    return (
        f'<?xml version="1.0" encoding="utf-8"?>\n<tt xmlns="{namespace}" '
        f'xmlns:ttp="{namespace}#parameter" {rate}><head/><body><div>{body}</div></body></tt>'
    )


def dfxp(lines):
    def frames(ms):
        return f"{clock(ms)[:-4]}:{ms % 1000 // 10:02}"

    return ttml(lines, frames, "http://www.w3.org/2006/10/ttaf1", 'ttp:frameRate="100"')


def srv3(lines):
    def paragraph(line):
        words = "".join(f'<s t="{a - line[0][0]}"> {escape(word)}</s>' for a, _, word in line)
        return f'<p t="{line[0][0]}" d="{line[-1][1] - line[0][0]}">{words}</p>'

    return f'<timedtext format="3"><body>{"".join(map(paragraph, lines))}</body></timedtext>'


def json3(lines):
    events = [
        {
            "tStartMs": start,
            "dDurationMs": end - start,
            "segs": [{"utf8": f" {word}", "tOffsetMs": a - start} for a, _, word in line],
        }
        for line, (start, end, _) in zip(lines, spans(lines), strict=True)
    ]
    return {"wireMagic": "pb3", "events": [{"tStartMs": 0, "id": 1}, *events]}


def sjson(lines):
    return dict(zip(["start", "end", "text"], zip(*spans(lines), strict=True), strict=True))


def kaltura(lines):
    cues = [{"startTime": a, "endTime": b, "content": [{"text": t}]} for a, b, t in spans(lines)]
    return {"objects": cues}


def whisper(lines, with_words=False):
    segments = [
        {"start": a / 1000, "end": b / 1000, "text": f" {text}", "avg_logprob": float("nan")}
        for a, b, text in spans(lines)
    ]
    for segment, line in zip(segments, lines, strict=True) if with_words else []:
        segment["words"] = [
            {"word": f" {word}", "start": a / 1000, "end": b / 1000, "probability": 0.98765432}
            for a, b, word in line
        ]
    return {"text": "".join(one["text"] for one in segments), "segments": segments}


def whisper_cpp(lines):
    cues = [{"offsets": {"from": a, "to": b}, "text": f" {text}"} for a, b, text in spans(lines)]
    return {"systeminfo": "AVX = 1", "transcription": cues}


def tsv(lines):
    return "start\tend\ttext\n" + each(lines, lambda i, a, b, text: f"{a}\t{b}\t{text}", "\n")


def csv(lines):
    def row(_, start, end, text):
        return f'{start},{end},"' + text.replace('"', '""') + '"'

    return "start,end,text\n" + each(lines, row, "\n")


def ctm(lines):
    rows = (f"talk 1 {a / 1000:.2f} {(b - a) / 1000:.2f} {w} 0.9\n" for a, b, w in chain(*lines))
    return ";; decoded\n" + "".join(rows)


def textgrid(lines, long=True):
    def values(**named):
        return "".join(f"{k} = {v} \n" if long else f"{v}\n" for k, v in named.items())

    def tier(name, intervals):
        text = values(**{"class": '"IntervalTier"'}, name=f'"{name}"', xmin=0, xmax=9999)
        return f"{text}{values(**{'intervals: size': len(intervals)})}" + "".join(
            f"intervals [{i}]:\n" * long
            + values(xmin=a / 1000, xmax=b / 1000, text='"' + label.replace('"', '""') + '"')
            for i, (a, b, label) in enumerate(intervals, start=1)
        )

    words = list(chain(*lines))
    header = f'File type = "ooTextFile"\nObject class = "TextGrid"\n\n{values(xmin=0, xmax=9999)}'
    phones = tier("phones", [(a, b, "AH0") for a, b, _ in words])
    return f"{header}{'tiers? ' * long}<exists>\n{values(size=2)}{phones}{tier('words', words)}"


def zoom_captions(lines):
    offset = 86_340_000 - lines[0][0][0] // 1000 * 1000  # a minute before midnight
    return each(
        lines, lambda i, a, b, t: f"[{HOSTS[i % 2]}] {clock((a + offset) % 86_400_000)[:-4]}\n{t}"
    )


def otter(lines):
    turns = each(lines, lambda i, a, b, text: f"{HOSTS[i % 2]}  {short(a)}  \n{text}")
    return f"{turns}\nTranscribed by https://otter.ai\n"


def ass(lines):
    def dialogue(i, start, end, text):
        times = f"{clock(start)[1:-1]},{clock(end)[1:-1]}"
        return f"Dialogue: 0,{times},Default,{HOSTS[i % 2]},0,0,0,,{{\\i1}}{text}"

    fields = "Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text"
    head = f"[Script Info]\nTitle: Weather\n\n[Events]\nFormat: {fields}\n"
    return head + each(lines, dialogue, "\n")


def sami(lines):
    def sync(_, start, end, text):
        shown = f"<SYNC Start={start}><P Class=ENCC>{escape(text)}"
        return f"{shown}\n<SYNC Start={end}><P Class=ENCC>&nbsp;"

    return f"<SAMI>\n<HEAD><TITLE>Weather</TITLE></HEAD><BODY>\n{each(lines, sync)}</BODY></SAMI>"


def items(lines, time, kind):
    """Words and full stops apart, as Amazon Transcribe and Speechmatics list them."""
    for start, end, word in chain(*lines):
        times = {"start_time": time(start / 1000), "end_time": time(end / 1000)}
        yield {"type": kind, **times, "alternatives": [{"content": word.removesuffix(".")}]}
        if word.endswith("."):
            yield {"type": "punctuation", "alternatives": [{"content": "."}]}


def amazon(lines):
    whole = [{"transcript": " ".join(text for *_, text in spans(lines))}]
    return {"results": {"transcripts": whole, "items": list(items(lines, str, "pronunciation"))}}


def google(lines, time="Time"):
    def word(start, end, text):
        times = {f"start{time}": start, f"end{time}": end}
        return {key: f"{ms / 1000:.3f}s" for key, ms in times.items() if ms} | {"word": text}

    results = [
        {"alternatives": [{"transcript": text, "words": [word(*one) for one in line]}]}
        for line, (*_, text) in zip(lines, spans(lines), strict=True)
    ]
    by_speaker = {"alternatives": [{"words": [word(*one) for one in chain(*lines)]}]}
    return {"results": [*results, by_speaker]}


def azure(lines):
    def ticks(start, end):
        return {"offsetInTicks": start * 1e4, "durationInTicks": (end - start) * 1e4}

    phrases = [
        {
            "channel": channel,
            "offset": f"PT{start / 1000}S",
            **ticks(start, end),
            "nBest": [
                {"display": text, "words": [{"word": w.lower(), **ticks(a, b)} for a, b, w in line]}
            ],
        }
        for line, (start, end, text) in zip(lines, spans(lines), strict=True)
        for channel in (0, 1)
    ]
    return {"source": "talk.wav", "recognizedPhrases": phrases}


def azure_fast(lines):
    phrases = [
        {"offsetMilliseconds": a, "durationMilliseconds": b - a, "text": text, "speaker": 1}
        for a, b, text in spans(lines)
    ]
    return {"combinedPhrases": [{"text": "All of it."}], "phrases": phrases}


def assembly_ai(lines):
    words = [{"text": w, "start": a, "end": b, "speaker": None} for a, b, w in chain(*lines)]
    return {"text": " ".join(word["text"] for word in words), "words": words, "utterances": None}


def eleven_labs(lines):
    words = [
        {"text": text, "start": a / 1000, "end": b / 1000, "type": kind}
        for a, b, word in chain(*lines)
        for text, kind in [(word, "word"), (" ", "spacing"), ("(door)", "audio_event")]
    ]
    return {"language_code": "en", "text": "".join(one["text"] for one in words), "words": words}


def deepgram(lines):
    words = [
        {"word": w.lower().strip("."), "punctuated_word": w, "start": a / 1000, "end": b / 1000}
        for a, b, w in chain(*lines)
    ]
    return {"metadata": {}, "results": {"channels": [{"alternatives": [{"words": words}]}]}}


def ibm(lines):
    stamps = ([[word, a / 1000, b / 1000] for a, b, word in line] for line in lines)
    return {"results": [{"alternatives": [{"timestamps": one}]} for one in stamps]}


def rev(lines):
    def elements(line):
        for start, end, word in line:
            yield {"type": "text", "value": word, "ts": start / 1000, "end_ts": end / 1000}
            yield {"type": "punct", "value": " "}

    return {"monologues": [{"speaker": 0, "elements": list(elements(line))} for line in lines]}


def three_play(lines):
    words = [[*([str(a), word] for a, _, word in line), [str(line[-1][1]), ""]] for line in lines]
    return {"words": list(chain(*words)), "paragraphs": [0], "speakers": {}}


def stream(lines):
    entries = [
        {"speakerDisplayName": HOSTS[0], "text": text}
        | {"startOffset": f"{clock(a)}0000", "endOffset": f"{clock(b)}0000"}
        for a, b, text in spans(lines)
    ]
    return {"type": "Transcript", "entries": entries}


def bilibili(lines):
    return {"body": [{"from": a / 1000, "to": b / 1000, "content": t} for a, b, t in spans(lines)]}


def time_code(ms):
    return clock(ms)[:-4].replace(":", ";") + ";00"


def premiere(lines):
    return each(lines, lambda i, a, b, t: f"{time_code(a)} - {time_code(b)}\nUnknown\n{t}")


def rev_text(lines):
    return each(lines, lambda i, a, b, t: f"Speaker {i % 2}    {clock(a)[:-4]}    {t}", "\n")


def word_file(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(file := BytesIO())
    return file.getvalue()


def teams_docx(lines):
    turns = [f"\n{HOSTS[0]}   {short(start)}\n{text}" for start, _, text in spans(lines)]
    title = ["Weather-20270102_100000-Meeting Recording", "January 2, 2027, 10:00AM", "1h 2m 3s"]
    started, stopped = (f"\n{HOSTS[0]} {verb} transcription" for verb in ("started", "stopped"))
    return word_file([*title, started, *turns, stopped])


FORMS = {
    "SRT": Form(".srt", "lines", srt),
    "WebVTT": Form(".vtt", "lines", vtt),
    "Rolling WebVTT": Form(".vtt", "words", rolling_vtt),
    "SBV": Form(".sbv", "lines", sbv),
    "TTML": Form(".ttml", "lines", ttml),
    "TTML in ticks": Form(
        ".xml", "lines", lambda ls: ttml(ls, "{}0000t".format, rate='ttp:tickRate="10000000"')
    ),
    "DFXP": Form(".dfxp", "lines", dfxp),
    "YouTube srv3": Form(".srv3", "words", srv3),
    "YouTube json3": Form(".json3", "words", json3),
    "edX": Form(".sjson", "lines", sjson),
    "Kaltura": Form(".json", "lines", kaltura),
    "Whisper JSON": Form(".json", "lines", whisper),
    "Whisper JSON with words": Form(".json", "words", lambda ls: whisper(ls, with_words=True)),
    "whisper.cpp JSON": Form(".json", "lines", whisper_cpp),
    "ASS": Form(".ass", "lines", ass),
    "SAMI": Form(".smi", "lines", sami),
    "Amazon Transcribe": Form(".json", "words", amazon),
    "Google Speech v1": Form(".json", "words", google),
    "Google Speech v2": Form(".json", "words", lambda ls: google(ls, "Offset")),
    "Azure batch": Form(".json", "words", azure),
    "Azure fast": Form(".json", "lines", azure_fast),
    "Speechmatics": Form(".json", "words", lambda ls: {"results": [*items(ls, float, "word")]}),
    "AssemblyAI": Form(".json", "words", assembly_ai),
    "ElevenLabs": Form(".json", "words", eleven_labs),
    "Deepgram": Form(".json", "words", deepgram),
    "IBM Watson": Form(".json", "words", ibm),
    "Rev JSON": Form(".json", "words", rev),
    "3Play": Form(".json", "words", three_play),
    "Microsoft Stream": Form(".json", "lines", stream),
    "Bilibili": Form(".json", "lines", bilibili),
    "Premiere": Form(".txt", "second", premiere),
    "Rev text": Form(".txt", "second", rev_text),
    "Whisper TSV": Form(".tsv", "lines", tsv),
    "whisper.cpp CSV": Form(".csv", "lines", csv),
    "CTM": Form(".ctm", "words", ctm),
    "TextGrid": Form(".TextGrid", "words", textgrid),
    "Short TextGrid": Form(".TextGrid", "words", lambda ls: textgrid(ls, long=False)),
    "Zoom captions": Form(".txt", "second", zoom_captions),
    "Otter": Form(".txt", "second", otter),
    "YouTube panel": Form(
        ".txt", "second", lambda ls: each(ls, lambda i, a, b, t: f"{short(a)}\n{t}", "\n")
    ),
    "Markdown": Form(
        ".md", "second", lambda ls: each(ls, lambda i, a, b, t: f"**[{clock(a)[:-4]}]** {t}")
    ),
    "Teams Word": Form(".docx", "second", teams_docx),
    "Plain text": Form(".txt", None, lambda ls: each(ls, lambda i, a, b, text: text)),
}
