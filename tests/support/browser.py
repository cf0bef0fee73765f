"""Search a built site in a browser, and ask Python the same."""

import random
import re
from urllib.parse import urlencode

SHOWN = """() => [...document.querySelectorAll("[data-lecture]")].map((hit) => [
  hit.dataset.lecture,
  hit.dataset.start === "" ? null : Number(hit.dataset.start),
  hit.querySelector("a").getAttribute("href"),
])"""
SUBMIT = """([query, lecture]) => {
  const box = document.getElementById("box");
  [box.elements.q.value, box.elements.lecture.value] = [query, lecture];
  box.requestSubmit();
}"""
ODD = "10 ten CO2 % ΔT x^2 H+ == .net automobile ether ITCZ prob example".split()


def open_search(page, site, **parameters):
    page.goto(f"{site}/search.html?{urlencode(parameters)}")
    return shown(page)


def shown(page):
    page.wait_for_selector('#hits[aria-busy="false"]', state="attached")
    return page.evaluate(SHOWN)


def in_python(course, query, **options):
    return [[hit.lecture, hit.start, hit.url] for hit in course.search(query, **options).hits]


def generated_queries(course, count):
    chance = random.Random(0)
    terms = [term.term for term in course.terms(top=400)]
    said = " ".join(cue.text for lecture in course.lectures() for cue in lecture.cues)
    speech = re.findall("[一-鿿]|[^ 一-鿿]+", said)

    def term():
        return chance.choice(terms)

    def run():
        start = chance.randrange(len(speech))
        return " ".join(speech[start : start + chance.randint(1, 6)])

    def typo(text):
        at = chance.randrange(len(text))
        return text[:at] + chance.choice(["", "e", "xy", " "]) + text[at + chance.randint(0, 1) :]

    makers = [
        term,
        run,
        lambda: f'"{run()}"',
        lambda: typo(term()),
        lambda: typo(run()),
        lambda: term()[: chance.randint(1, 9)],
        lambda: f"{term().upper()}s {term()}",
        lambda: f"{chance.choice(['what is a', 'how does', 'define'])} {term()} work?",
        lambda: f'"{term()}" {term()}',
        lambda: f"{term()} vs {term()}",
        lambda: " ".join(chance.sample(speech, 7)),
        lambda: f"{chance.choice(ODD)} {chance.choice([*ODD, '', term()])}",
        lambda: f"why {run()} the {term()[:-3]}",
        lambda: f'"{term()}" "{chance.choice(speech)}" "{chance.choice(speech)}',
    ]
    return [makers[i % len(makers)]() for i in range(count)]
