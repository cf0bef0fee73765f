// Replace words that the course never says. Mirrors lecturesearch/index/correction.py.

const isNumber = (word) => /^\p{Nd}+$/u.test(word);

async function correct(typed, spare) {
  const words = [...typed];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (lexicon.lemmas.has(word) || spare.includes(word) || isNumber(word)) continue;
    const vocabulary = await load("vocabulary");
    const [known, unfinished] = [new Set(vocabulary), at === words.length - 1];
    for (const [start, end] of runsAround(at, words.length)) {
      const guess = alike(words.slice(start, end).join(" "), vocabulary, known, unfinished);
      if (guess === undefined) continue;
      words.splice(start, end - start, ...guess.split(" "));
      at = start + guess.split(" ").length - 1;
      break;
    }
  }
  return words;
}

function* runsAround(at, count) {
  for (let length = setup.longestTerm; length > 0; length--) {
    for (let start = Math.max(0, at - length + 1); start <= Math.min(at, count - length); start++) {
      yield [start, start + length];
    }
  }
}

function alike(text, vocabulary, known, unfinished) {
  const completes = (entry) => entry.startsWith(text) && !entry.includes(" ", text.length);
  return (
    otherForms(text).find((form) => known.has(form)) ??
    vocabulary.find((entry) => entry.replaceAll(" ", "") === text) ??
    (unfinished ? vocabulary.find(completes) : undefined) ??
    near(text, vocabulary, 1) ??
    (text.includes(" ") ? undefined : near(text, vocabulary, 2))
  );
}

function otherForms(text) {
  const swap = (word, from, to) =>
    word.endsWith(from) ? word.slice(0, word.length - from.length) + to : [];
  const bases = [text, ...setup.endings.flatMap(([end, stub]) => swap(text, end, stub))].filter(
    (base) => base.length >= setup.shortestBase,
  );
  return [
    ...bases,
    ...bases.flatMap((base) => setup.endings.flatMap(([end, stub]) => swap(base, stub, end))),
  ];
}

function near(text, vocabulary, edits) {
  if (text.length < setup.shortestForEdits[edits - 1]) return undefined;
  return vocabulary.find(
    (entry) => Math.abs(entry.length - text.length) <= edits && within(text, entry, edits),
  );
}

function within(one, other, edits) {
  if (one === other || edits === 0) return one === other;
  if (one[0] === other[0]) return within(one.slice(1), other.slice(1), edits);
  return (
    within(one.slice(1), other.slice(1), edits - 1) ||
    within(one.slice(1), other, edits - 1) ||
    within(one, other.slice(1), edits - 1) ||
    (one[0] === other[1] && one[1] === other[0] && within(one.slice(2), other.slice(2), edits - 1))
  );
}
