"""Trials of a course under kills, file operations and updates, each against a clean build.

The tests run short versions on the sample course, and benchmarks/endurance.py long ones.
"""

import json
import random
import re
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from queue import Queue
from threading import Thread

import psutil

from lecturesearch import Course
from tests.support.helpers import COMMAND, DERIVED, contents, site_of, srt

PATIENCE = 60  # seconds


def clean_build(folder):
    """The site, the terms and some hits, from a copy of the folder that has no state."""
    with tempfile.TemporaryDirectory() as scratch:
        course = Course(shutil.copytree(folder, Path(scratch, folder.name), ignore=DERIVED))
        return contents(course.build().site), answers(course)


def answers(course):
    terms = course.terms(top=300)
    return terms, [course.search(term.term) for term in terms[:3]]


class Meddler:
    """Does to a folder what people and their programs do. It always leaves two lectures."""

    def __init__(self, folder, seed):
        self.folder, self.chance, self.count = folder, random.Random(seed), 0
        self.stock = [(path.suffix, path.read_bytes()) for path in self.lectures()]
        self.operations = [
            *(self.add, self.copy_slowly, self.save_atomically, self.grow, self.damage),
            *(self.rename, self.move_folder, self.delete, self.edit_settings, self.edit_style),
        ]

    def __call__(self):
        self.count += 1
        operation = self.chance.choice(self.operations)
        operation()
        return operation.__name__

    def lectures(self):
        found = (path for path in self.folder.rglob("*") if path.suffix in (".srt", ".vtt"))
        return sorted(path for path in found if "site" not in path.relative_to(self.folder).parts)

    def spare(self):
        """One that may be lost."""
        while len(self.lectures()) < 3:
            self.count += 1
            self.add()
        return self.chance.choice(self.lectures()[2:])

    def fresh(self):
        """A lecture with its words in a new order, or it would be taken for a copy."""
        suffix, data = self.chance.choice(self.stock)
        lines = [line.split(b" ") for line in data.splitlines()]
        mixed = (line if b"-->" in line else self.chance.sample(line, len(line)) for line in lines)
        data = b"\n".join(map(b" ".join, mixed)) + b"\n"
        path = self.folder / self.chance.choice(["x", "y", "y/z"]) / f"talk-{self.count}{suffix}"
        path.parent.mkdir(parents=True, exist_ok=True)
        return path, data

    def add(self):
        path, data = self.fresh()
        path.write_bytes(data)

    def copy_slowly(self):
        path, data = self.fresh()
        with path.open("wb", buffering=0) as file:
            for start in range(0, len(data), step := len(data) // 3 + 1):
                file.write(data[start : start + step])
                time.sleep(self.chance.choice([0.02, 0.2, 0.45]))

    def save_atomically(self):
        path = self.spare()
        aside = path.with_name(f"{path.name}.tmp")
        aside.write_bytes(path.read_bytes().replace(b" the ", b" that %d " % self.count, 3))
        aside.replace(path)

    def grow(self):
        with self.spare().open("a") as file:
            file.write(f"\n\n09:00:00.000 --> 09:00:01.000\nA closing word {self.count}.\n")

    def damage(self):
        self.spare().write_bytes(self.chance.choice([b"", self.chance.randbytes(500)]))

    def rename(self):
        path = self.spare()
        path.rename(path.with_stem(f"was-{self.count}"))

    def move_folder(self):
        if (folder := self.spare().parent) != self.folder:
            folder.rename(self.folder / f"week-{self.count}")

    def delete(self):
        for _ in range(2):
            self.spare().unlink()

    def edit_settings(self):
        ban = self.chance.choice(["", 'ban = "water"'])
        (self.folder / "lecturesearch.toml").write_text(f'title = "Take {self.count}"\n{ban}\n')

    def edit_style(self):
        style = self.folder / "lecturesearch-templates/static/custom.css"
        style.parent.mkdir(parents=True, exist_ok=True)
        style.write_text(f"h1 {{ order: {self.count} }}")


@contextmanager
def watching(folder, *options, command="watch"):
    """Gives the process, and a function that waits for a line of its log with the given text."""
    lines = Queue()

    def next_line(text=""):
        while text not in (line := lines.get(timeout=PATIENCE)):
            assert "Traceback" not in line
        return line

    arguments = [*COMMAND, command, folder, *options]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        reader = Thread(target=lambda: [*map(lines.put, process.stderr)])
        reader.start()
        try:
            process.announcement = next_line("Ctrl-C stops")
            yield process, next_line
        finally:
            process.terminate()
            reader.join()


def linked_from(page):
    links = re.findall(r'(?:href|src)="([\w./-]+\.\w+)[#"]', page.read_text())
    return {(page.parent / link).resolve() for link in links}


def reachable_pages(site):
    """After a kill, new pages that nothing links to yet may still lack one another."""
    found, new = set(), {(site / "index.html").resolve()}
    while new:
        found |= new
        links = set().union(*map(linked_from, new))
        new = {path for path in links - found if path.suffix == ".html" and path.is_file()}
    return found


def missing_files(site, pages=None):
    """Those that the pages of a site link to, and the data that its search page would load."""
    needed = set().union(*map(linked_from, pages or site.rglob("*.html")))
    setup = json.loads(
        re.search(r'id="setup">(.*?)</script>', (site / "search.html").read_text())[1]
    )
    each = setup["segmentsPerText"]
    for kind, (count, names) in setup["names"].items():
        needed |= {site / f"search/{kind}-{n}.{names[n % len(names)]}.js" for n in range(count)}
    for number, (lectures, _) in enumerate(setup["parts"]):
        root = site / (setup["groups"][0][3] and setup["groups"][number][3])
        for name, count, _ in lectures:
            needed |= {root / f"search/text-{name}.{n // each}.js" for n in range(0, count, each)}
    return sorted(path for path in needed if not path.is_file())


def kills(folder, count, seed=0):
    """Half come at any time, and half while the site is being written, which is brief."""
    meddle, course, outcomes = Meddler(folder, seed), Course(folder), Counter()
    command, site = [*COMMAND, "build", folder], site_of(course)
    started = time.perf_counter()
    subprocess.run(command, capture_output=True)
    seconds = time.perf_counter() - started
    while outcomes["kills"] < count:
        meddle()
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as build:
            if outcomes["kills"] % 2:
                while build.poll() is None and not (site / ".staging.partial/0").exists():
                    time.sleep(0.0005)
                time.sleep(meddle.chance.uniform(0, 0.03))
            else:
                time.sleep(meddle.chance.uniform(0, seconds))
            build.kill()
        if build.returncode < 0:
            outcomes["kills"] += 1
            outcomes["site still whole"] += not missing_files(site, reachable_pages(site))
            course.build()
            outcomes["equal"] += (contents(site), answers(course)) == clean_build(folder)
    return outcomes


def operations(folder, count, seed=0):
    """Under a watcher. Some come while it is still at work on the one before."""
    meddle, outcomes, site = Meddler(folder, seed), Counter(), folder / "site"
    with watching(folder):
        while meddle.count < count:
            for _ in range(meddle.chance.choice([1, 1, 2, 4])):
                meddle()
                time.sleep(meddle.chance.choice([0, 0.2, 0.5]))
            expected_site, expected_answers = clean_build(folder)
            deadline = time.monotonic() + PATIENCE
            while not (is_equal := holds(site, expected_site)) and time.monotonic() < deadline:
                time.sleep(0.1)
            outcomes["checks"] += 1
            outcomes["equal"] += is_equal and answers(Course(folder)) == expected_answers
    return outcomes + Counter(operations=meddle.count)


def holds(site, expected):
    try:
        return contents(site) == expected
    except FileNotFoundError:  # it is being updated
        return False


def memory(folder, count):
    """A watcher's megabytes and open files after each update. Each brings a word of its own."""
    samples = []
    with watching(folder) as (process, next_line):
        watcher = psutil.Process(process.pid)
        for number in range(count):
            (folder / "99-live.srt").write_text(srt(f"Today's word is zeugma{number}."))
            next_line("99-live.srt")
            samples.append((watcher.memory_info().rss / 2**20, watcher.num_fds()))
    return samples
