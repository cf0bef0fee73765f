// From what a student types to what is looked up. Mirrors lecturesearch/index/query.py.

const WORD = new RegExp(setup.word, "gv");

class TooLong extends Error {}

function fold(word) {
  const bare = word.normalize("NFKD").replace(/[\u0300-\u036f. ]/g, "").toLowerCase();
  return bare.replaceAll("’", "'").replace(/'s$/, "") || word;
}

const foldedWords = (text) => (text.match(WORD) ?? []).map(fold);
const lemmaOf = (word) => lexicon.lemmas.get(word) ?? word;
const range = (start, end) => Array.from({ length: end - start }, (_, i) => start + i);
const isQuestion = (typed) => typed.length > 1 && setup.questionOpeners.includes(typed[0]);

async function parse(text) {
  if ([...text].length > setup.maxCharacters || foldedWords(text).length > setup.maxWords) {
    throw new TooLong(setup.tooLong);
  }
  const pieces = text.split(new RegExp(setup.quotes)).map(foldedWords);
  if (pieces.length % 2 === 0) pieces.push(pieces.splice(-2).flat());
  const phrases = pieces.filter((piece, i) => i % 2 === 1 && piece.length);
  const unquoted = pieces.filter((_, i) => i % 2 === 0).flat();
  const joined = unquoted.flatMap((_, start) => runsFrom(unquoted, start).map((run) => run.join("")));
  await Promise.all([loadWords([...pieces.flat(), ...joined]), loadPositions(phrases.flat())]);

  const typed = closeUp(unquoted);
  const loose = await correct(typed, isQuestion(typed) ? setup.questionFrame : []);
  await loadWords(loose);
  const shown = [...phrases.map((phrase) => `"${phrase.join(" ")}"`), ...loose].join(" ");
  return { phrases, loose, corrected: loose.join(" ") === typed.join(" ") ? null : shown };
}

/** The runs of two or more words from `start`, longest first. */
function runsFrom(words, start) {
  const longest = Math.min(setup.longestTerm, words.length - start);
  return range(2, longest + 1).reverse().map((length) => words.slice(start, start + length));
}

function parts(typed) {
  const lemmas = typed.map(lemmaOf);
  const phrases = [];
  for (let start = 0; start < lemmas.length; start++) {
    for (const run of runsFrom(lemmas, start)) {
      const sense = lexicon.senses.get(run.join(" "));
      const places = range(start, start + run.length);
      if (sense && !phrases.some((part) => part.places.includes(places.at(-1)))) {
        phrases.push({ sense, places, isPhrase: true });
      }
    }
  }
  let places = range(0, lemmas.length).filter((place) => lexicon.senses.has(lemmas[place]));
  if (isQuestion(typed)) {
    const subject = places.filter((place) => !setup.questionFrame.includes(typed[place]));
    const isUnheardOf = typed.some((w) => !lexicon.lemmas.has(w) && !setup.questionFrame.includes(w));
    places = subject.length || isUnheardOf ? subject : places.filter((place) => place > 0).slice(0, 1);
  }
  const words = places.map((place) => ({ sense: lexicon.senses.get(lemmas[place]), places: [place] }));
  return [...phrases, ...words];
}

function closeUp(typed) {
  const closed = [];
  for (let start = 0; start < typed.length; ) {
    const run = runsFrom(typed, start).find(isOneWord) ?? [typed[start]];
    closed.push(run.join(""));
    start += run.length;
  }
  return closed;
}

function isOneWord(run) {
  const hasStopWord = run.some((word) => lexicon.lemmas.has(word) && !lexicon.senses.has(lemmaOf(word)));
  const isSpelledOut = run.length > 2 && run.every((word) => word.length === 1);
  return (
    lexicon.lemmas.has(run.join("")) &&
    !lexicon.senses.has(run.map(lemmaOf).join(" ")) &&
    !isNumber(run.join("")) &&
    (isSpelledOut || !hasStopWord)
  );
}
