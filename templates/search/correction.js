// Guess at words that the course never says. Mirrors lecturesearch/index/correction.py.

async function correct(typed, doubtful, evenReal = false) {
  const words = [...typed];
  for (let at = 0; at < words.length; at++) {
    if (!doubtful.includes(words[at])) continue;
    const [vocabulary, keyTerms, isReal] = await Promise.all([
      load("vocabulary"),
      load("key-terms"),
      !evenReal && isInDictionary(words[at]),
    ]);
    const known = new Set(vocabulary);
    for (const [start, end] of runsAround(at, words.length)) {
      const text = words.slice(start, end).join(" ");
      const mayBeInitials = !isReal && (evenReal || text.length >= setup.shortestInitials);
      const guess =
        otherForms(text, isReal ? setup.shortestRealBase : setup.shortestBase).find((form) =>
          known.has(form),
        ) ??
        keyTerms.find((term) => mayBeInitials && initials(term).includes(text)) ??
        (isReal ? undefined : alike(text, vocabulary, at === words.length - 1));
      if (guess === undefined) continue;
      words.splice(start, end - start, ...guess.split(" "));
      at = start + guess.split(" ").length - 1;
      break;
    }
  }
  return words;
}

async function finishKeyTerm(typed) {
  const isShort = typed.length > 1 && typed.length <= setup.longestTerm;
  if (!isShort || typed.at(-1).length > setup.unfinishedLetters) return typed;
  const term = (await load("key-terms")).find((one) => one.startsWith(typed.join(" ")));
  return term?.split(" ") ?? typed;
}

function* runsAround(at, count) {
  for (let length = setup.longestTerm; length > 0; length--) {
    for (let start = Math.max(0, at - length + 1); start <= Math.min(at, count - length); start++) {
      yield [start, start + length];
    }
  }
}

function initials(term) {
  const of = (least) => term.split(" ").map((word) => (word.length > least ? word[0] : ""));
  return [of(0).join(""), of(2).join("")].filter((letters) => letters.length > 1);
}

function alike(text, vocabulary, isLast) {
  const completes = (entry) => entry.startsWith(text) && !entry.includes(" ", text.length);
  const completion = text.length < setup.shortestBase ? undefined : vocabulary.find(completes);
  return (
    vocabulary.find((entry) => entry.replaceAll(" ", "") === text) ??
    (isLast ? completion : undefined) ??
    near(text, vocabulary, 1) ??
    (text.includes(" ") ? undefined : (completion ?? near(text, vocabulary, 2)))
  );
}

function otherForms(text, shortest) {
  const swap = (word, from, to) =>
    word.endsWith(from) ? word.slice(0, word.length - from.length) + to : [];
  const bases = [text, ...setup.endings.flatMap(([end, stub]) => swap(text, end, stub))].filter(
    (base) => base.length >= shortest,
  );
  return [
    ...bases,
    ...bases.flatMap((base) => setup.endings.flatMap(([end, stub]) => swap(base, stub, end))),
  ];
}

function near(text, vocabulary, edits) {
  if (text.length < setup.shortestForEdits[edits - 1]) return undefined;
  return vocabulary.find(
    (entry) =>
      Math.abs(entry.length - text.length) <= edits &&
      (edits === 1 || entry[0] === text[0]) &&
      within(text, entry, edits),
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
