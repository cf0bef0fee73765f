// From what a student types to what is looked up. Mirrors lecturesearch/index/query.py.

class TooLong extends Error {}

const range = (start, end) => Array.from({ length: end - start }, (_, i) => start + i);

async function parse(text) {
  if ([...text].length > setup.maxCharacters || foldedWords(text).length > setup.maxWords) {
    throw new TooLong(setup.tooLong);
  }
  const pieces = text.replaceAll(" & ", " and ").split(new RegExp(setup.quotes)).map(foldedWords);
  if (pieces.length % 2 === 0) pieces.push(pieces.splice(-2).flat());
  const phrases = pieces.filter((piece, i) => i % 2 === 1 && piece.length);
  const unquoted = pieces.filter((_, i) => i % 2 === 0).flat();
  const joined = [unquoted, ...phrases].flatMap((words) =>
    words.flatMap((_, start) =>
      runsFrom(words, start, setup.longestRun).map((run) => run.join("")),
    ),
  );
  await Promise.all([loadWords([...pieces.flat(), ...joined]), loadPositions(phrases.flat())]);

  const typed = closeUp(unquoted);
  const isQuestion = typed.some((word) => setup.asking.includes(word));
  const [leading, trailing] = isQuestion ? [setup.leading, setup.trailing] : [setup.articles, []];
  const meant = await correct(await finishKeyTerm(typed), [...leading, ...trailing]);
  await loadWords(meant);
  const shown = [...phrases.map((phrase) => `"${phrase.join(" ")}"`), ...meant].join(" ");
  const loose = trim(meant, leading, trailing, phrases.length ? 0 : 1);
  return {
    phrases,
    loose,
    verbatim: loose.join(" ").match(WORD) ?? [],
    isQuestion,
    corrected: meant.join(" ") === typed.join(" ") ? null : shown,
  };
}

/** The runs of two or more words from `start`, longest first. */
function runsFrom(words, start, longest) {
  return range(2, Math.min(longest, words.length - start) + 1)
    .reverse()
    .map((length) => words.slice(start, start + length));
}

function parts(typed) {
  const lemmas = typed.map(lemmaOf);
  const phrases = [];
  for (let start = 0; start < lemmas.length; start++) {
    for (const run of runsFrom(lemmas, start, Infinity)) {
      const sense = senseOf(run.join(" "));
      const places = range(start, start + run.length);
      if (sense && !phrases.some((part) => part.places.includes(places.at(-1)))) {
        phrases.push({ sense, places, isPhrase: true });
      }
    }
  }
  const words = lemmas.map((lemma, place) => ({
    sense: senseOf(lemma),
    places: [place],
  }));
  return [...phrases, ...words.filter((part) => part.sense)];
}

const inPhrases = (typed) => parts(typed).flatMap((part) => (part.isPhrase ? part.places : []));

function trim(typed, leading, trailing, keep) {
  let kept = inPhrases(typed);
  let [start, end] = [0, typed.length];
  while (end - start > keep && leading.includes(typed[start]) && !kept.includes(start)) start++;
  if (typed.includes("do") || typed.includes("does")) kept = [];
  while (end - start > keep && trailing.includes(typed[end - 1]) && !kept.includes(end - 1)) end--;
  return typed.slice(start, end);
}

async function finishKeyTerm(typed) {
  const last = typed.length - 1;
  if (last < 1 || typed[last].length > setup.unfinishedLetters || inPhrases(typed).includes(last)) {
    return typed;
  }
  const keyTerms = await load("key-terms");
  for (let start = Math.max(0, typed.length - setup.longestTerm); start < last; start++) {
    const term = keyTerms.find((term) => term.startsWith(typed.slice(start).join(" ")));
    if (term) {
      await loadWords(term.split(" "));
      return [...typed.slice(0, start), ...term.split(" ")];
    }
  }
  return typed;
}

function closeUp(typed) {
  typed = wholeWords(typed);
  const closed = [];
  for (let start = 0; start < typed.length;) {
    const run = runsFrom(typed, start, setup.longestRun).find(isOneWord) ?? [typed[start]];
    closed.push(run.join(""));
    start += run.length;
  }
  return closed;
}

function isOneWord(run) {
  const joined = run.join("");
  const hasStopWord = run.some((word) => lexicon.lemmas.has(word) && !senseOf(lemmaOf(word)));
  const isSpelledOut = run.length > 2 && run.every((word) => word.length === 1);
  return (
    lexicon.lemmas.has(joined) &&
    !senseOf(run.map(lemmaOf).join(" ")) &&
    !isNumber(joined) &&
    (isSpelledOut || !hasStopWord)
  );
}
