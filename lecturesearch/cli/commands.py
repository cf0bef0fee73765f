"""Each command: call the Python API, print, and return the exit status."""

import argparse
import json
import logging
import sys
import textwrap
from pathlib import Path
from typing import Any

from lecturesearch.course import Course
from lecturesearch.errors import UsageError
from lecturesearch.model import Status, Term
from lecturesearch.portal import Portal
from lecturesearch.snapshot.roles.role import Role
from lecturesearch.storage.files import SETTINGS_NAME
from lecturesearch.text.wording import counted, lead_in, lead_out, where

_SNIPPET_LEAD, _SNIPPET_LENGTH = 80, 260
_CHART_FORMATS = (".png", ".svg", ".pdf")

logger = logging.getLogger("lecturesearch")


def build(course: Course | Portal, args: argparse.Namespace) -> int:
    """Find the key terms, index the lectures and write the site."""
    if args.dry_run:
        return _dry_run(course, args.out)
    _report_problems((built := course.build(args.out)).status)
    logger.info("%s", built)
    return 1 if built.status.problems else 0


def serve(course: Course | Portal, args: argparse.Namespace) -> int:
    """Build, serve the site on this machine, and keep it current."""
    from lecturesearch import live

    live.serve(course, args.out, port=args.port, host=args.host)
    return 0


def watch(course: Course | Portal, args: argparse.Namespace) -> int:
    """Build, then keep the index and the site current."""
    from lecturesearch import live

    live.watch(course, args.out)
    return 0


def terms(course: Course | Portal, args: argparse.Namespace) -> int:
    """List the key terms, best first."""
    if isinstance(course, Portal):
        ranked = course.terms(top=args.top, method=args.method)
    else:
        how = {"method": args.method, "first_stage": args.first_stage, "reference": args.reference}
        if args.train_on:
            state = args.state and Path(args.state, "train-on")
            how["train_on"] = Course(args.train_on, state=state)
        if args.explain is not None:
            lines = course.explain(args.explain, **how)
            print(json.dumps(lines, indent=2) if args.json else "\n".join(lines))
            return 0
        ranked = {"": course.terms(top=args.top, **how)}
    _report_gaps(course)
    _print_terms(ranked, as_json=args.json)
    return 0


def search(course: Course | Portal, args: argparse.Namespace) -> int:
    """Find the moments that teach something. Put an exact phrase in double quotes."""
    results = course.search(
        args.query, limit=args.limit, lecture=args.lecture, as_typed=args.as_typed
    )
    _report_gaps(course)
    if results.corrected:
        logger.info("Showing results for: %s", results.corrected)
    if not results.fits:
        logger.info("Nothing fits well; these come closest" if results.hits else "Nothing found")
    if results.missing:
        logger.info("Not said: %s", ", ".join(results.missing))
    if results.suggested:
        logger.info("Did you mean: %s", results.suggested)
    if args.json:
        _print_json([hit._asdict() for hit in results.hits])
        return 0
    for hit in results.hits:
        lead = lead_in(hit.text[: hit.match], _SNIPPET_LEAD)
        snippet = lead_out(lead + hit.text[hit.match :], _SNIPPET_LENGTH)
        print(where(hit.title, hit.slide, hit.start))
        print(textwrap.indent(f"{textwrap.fill(snippet, 90)}\n{hit.url}\n", "  "))
    return 0


def status(course: Course | Portal, args: argparse.Namespace) -> int:
    """Show which lectures came from which files, and each file that could not be read."""
    summary = course.summary()
    (lectures, problems), verdicts, pending, language = summary
    if args.json:
        tables: dict[str, list[Any]] = {
            "lectures": lectures,
            "problems": problems,
            "skipped": summary.skipped,
            "files": verdicts,
        }
        rows = {name: [row._asdict() for row in table] for name, table in tables.items()}
        _print_json({**rows, "pending": pending, "language": language})
        return 0
    for lecture in lectures:
        used = lecture.used_files
        others = [file for file in lecture.files if file not in used]
        unused = f" (not used: {', '.join(others)})" if others else ""
        print(f"{lecture.title}: {counted(lecture.words, 'word')} from {', '.join(used)}{unused}")
    for problem in problems:
        print(f"Not read: {problem}")
    for problem in summary.skipped:
        print(f"Skipped: {problem}")
    for verdict in verdicts:
        if verdict.role == Role.VERSION:
            print(f"Differs: {verdict.as_problem()}")
    for file in pending:
        print(f"Waiting for `build` to recognise it: {file}")
    print(f"Language: {language}")
    return 0


def evaluate(course: Course, args: argparse.Namespace) -> int:
    """Score each method against a list of the course's true key terms."""
    if args.chart and args.chart.suffix.lower() not in _CHART_FORMATS:
        raise UsageError(f"the chart's name must end in one of {', '.join(_CHART_FORMATS)}")
    if args.chart:
        _spare_the_lectures(course, args.chart)
    result = course.evaluate(args.reference, methods=args.method, ablation=args.ablation)
    _report_gaps(course)
    if args.json:
        _print_json(result._asdict() | {"scores": [score._asdict() for score in result.scores]})
    else:
        print(result)
    if args.chart:
        from lecturesearch.cli.chart import write_chart  # slow to import

        write_chart(result, args.chart)
    return 0


def export(course: Course, args: argparse.Namespace) -> int:
    """Write the glossary, flash cards, chapters, segments, or recognised speech to correct."""
    if args.format == "vtt":
        written = course.export_captions(args.out)
        if not written:
            logger.info("Nothing to export: no lecture's text comes from recognition")
        for path in written:
            print(path)
    elif args.out:
        _spare_the_lectures(course, Path(args.out))
        Path(args.out).write_bytes(course.export(args.format).encode())
    else:
        sys.stdout.buffer.write(course.export(args.format).encode())
    _report_gaps(course)
    return 0


def init(course: Course | Portal, args: argparse.Namespace) -> int:
    """Start a lecturesearch.toml, with every setting explained in it."""
    print(course.init())
    return 0


def _dry_run(course: Course | Portal, out: str | None) -> int:
    changes, summary = course.dry_run(out), course.summary()
    lines = list(changes.lines("Would publish", "Would remove"))
    lines += [f"Would recognise, and publish if it is a lecture: {f}" for f in summary.pending]
    print("\n".join(lines) or "No lecture would be newly published or removed")
    _report_problems(summary.status)
    return 1 if summary.status.problems else 0


def _print_terms(by_course: dict[str, list[Term]], *, as_json: bool) -> None:
    rows = [(course, term) for course, ranked in by_course.items() for term in ranked]
    if not rows:
        logger.info("No terms found: the lectures say too little")
    if as_json:
        _print_json(
            [
                {"term": t.term, "score": t.score, "count": t.mentions, "accepted": t.accepted}
                | ({"course": course} if course else {})
                for course, t in rows
            ]
        )
        return
    for course, term in rows:
        note = "" if term.accepted else "  (candidate)"
        print(f"{term.score:.2f} {term.mentions:6}  {course and f'{course}: '}{term.term}{note}")


def _spare_the_lectures(course: Course, out: Path) -> None:
    own = [file for file, role, _ in course.summary().verdicts if role != Role.OTHER]
    if out.resolve() in {(course.folder / file).resolve() for file in [*own, SETTINGS_NAME]}:
        raise UsageError(f"{out} is one of the course's own files; name another")


def _report_problems(found: Status) -> None:
    for problem in found.problems:
        logger.error("%s", problem)


def _report_gaps(course: Course | Portal) -> None:
    found, _, pending, _ = course.summary()
    _report_problems(found)
    if pending:
        logger.info("%s not yet recognised; run `build`", counted(len(pending), "recording"))


def _print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))
