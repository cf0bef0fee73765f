// Replace words that the course never says. Mirrors lecturesearch/index/correction.py.

const isNumber = (word) => /^\p{Nd}+$/u.test(word);

async function correct(typed, spare) {
  const words = [...typed];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (lexicon.lemmas.has(word) || spare.includes(word) || isNumber(word)) continue;
    const vocabulary = await load("vocabulary");
    for (const [start, end] of runsAround(at, words.length)) {
      const guess = alike(words.slice(start, end).join(" "), vocabulary, at === words.length - 1);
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

function alike(text, vocabulary, unfinished) {
  let guess = setup.endings
    .filter(([ending]) => text.endsWith(ending))
    .map(([ending, stub]) => text.slice(0, -ending.length) + stub)
    .find((base) => base.length > 2 && vocabulary.includes(base));
  if (unfinished) {
    guess ??= vocabulary.find((entry) => entry.startsWith(text) && !entry.includes(" ", text.length));
  }
  for (let edits = 1; edits <= (text.includes(" ") ? 1 : 2); edits++) {
    if (text.length < setup.shortestForEdits[edits - 1]) break;
    guess ??= vocabulary.find(
      (entry) => Math.abs(entry.length - text.length) <= edits && within(text, entry, edits),
    );
  }
  return guess;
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
