// From what a student types to what is looked up. Mirrors lecturesearch/index/query.py.

class TooLong extends Error {}

const isSame = (one, other) => one.join(" ") === other.join(" ");
const readAloud = (text) => wordings(text).map(foldedWords);
const isQuestion = (words) => words.some((word) => setup.asking.includes(word));
const spans = (parts, at) => parts.some(({ start, end }) => start <= at && at < end);

async function parse(text, asTyped) {
  const [phrases, unquoted] = quoted(text);
  const [plain, ...others] = readAloud(unquoted);
  const [sources, written] = [sourcesOf(unquoted, plain), [...new Set(symbols(text))]];
  await Promise.all([
    loadWords([...plain, ...written, ...phrases.flat()]),
    loadPositions(phrases.flat()),
  ]);
  const [typed, ...inQuotes] = [plain, ...phrases].map(wholeWords);
  await loadWords([typed, ...inQuotes].flat());
  const [meant, suggested] = asTyped ? [typed, typed] : await guessed(typed, sources);

  const [start, end] = subject(meant, phrases.length || written.length ? 0 : 1);
  const loose = meant.slice(start, end);
  const run = loose.join(" ").match(WORD) ?? [];
  const isScrap = (at) => sources.has(loose[at]) && loose[at].length === 1;
  const parts = partsOf(loose).filter((one) => one.end > one.start + 1 || !isScrap(one.start));
  const places = range(0, loose.length).filter((at) => !isScrap(at) && !isIdle(loose[at]));
  const unknown = places.filter((at) => !spans(parts, at));
  const whole = parts.filter((part) => part.end - part.start === loose.length);
  for (const symbol of written.filter((one) => senseOf(one))) {
    parts.push({ sense: senseOf(symbol), weight: senseOf(symbol).weight });
    if (isSame(readAloud(symbol)[0], loose)) whole.push(parts.at(-1));
  }
  parts.push(...inQuotes.flatMap(partsOf).map(({ sense, weight }) => ({ sense, weight })));

  const hasNotation =
    (written.length || (others.length && isSame(meant, plain))) &&
    loose.length <= setup.longestFormula;
  const unframed = (one) => one.slice(start, one.length - meant.length + end);
  const line = isQuestion(meant.slice(0, 1)) ? [] : (meant.join(" ").match(WORD) ?? []);
  const runs = hasNotation ? [run, ...others.map(unframed)] : [line];
  const isAllIdle = run.length && !(phrases.length + parts.length + places.length + hasNotation);
  const shown = (words) =>
    [...phrases.map((one) => `"${one.join(" ")}"`), ...words].join(" ").normalize();
  return {
    phrases: isAllIdle ? [run] : phrases,
    loose,
    content: places.map((at) => [at, sources.get(loose[at]) ?? loose[at]]),
    parts,
    whole,
    weight: sum(parts.map((part) => part.weight)) + setup.unknownWeight * unknown.length,
    wordings: runs.filter((one) => one.length),
    isLiteral: hasNotation || (plain.some((word) => SYLLABLES.test(word)) && !whole.length),
    corrected: isSame(meant, typed) ? null : shown(meant),
    suggested: isSame(suggested, meant) ? null : shown(suggested),
  };
}

function quoted(text) {
  if ([...text].length > setup.maxCharacters || foldedWords(text).length > setup.maxWords) {
    throw new TooLong(setup.tooLong);
  }
  const pieces = text.split(new RegExp(setup.quotes));
  if (pieces.length % 2 === 0) pieces.push(pieces.splice(-2).join(" "));
  const phrases = pieces.map(foldedWords).filter((piece, i) => i % 2 === 1 && piece.length);
  return [phrases, pieces.filter((_, i) => i % 2 === 0).join(" ")];
}

function sourcesOf(text, plain) {
  const isNew = (word) => plain.includes(word) && !foldedWords(text).includes(word);
  const pairs = (one) =>
    readAloud(one)[0]
      .filter(isNew)
      .map((word) => [word, one]);
  return new Map(text.split(/\s+/).flatMap(pairs));
}

function partsOf(typed) {
  const parts = [];
  for (let start = 0; start < typed.length; start++) {
    for (let end = typed.length; end > Math.max(start + 1, parts.at(-1)?.end ?? 0); end--) {
      const sense = senseOf(...typed.slice(start, end));
      if (sense) parts.push({ sense, weight: setup.phraseShare * sense.weight, start, end });
    }
  }
  typed.forEach((word, start) => {
    const sense = (typed.length === 1 || !setup.idle.includes(word)) && senseOf(word);
    if (sense) parts.push({ sense, weight: sense.weight, start, end: start + 1 });
  });
  return parts;
}

const isIdle = (word) =>
  stopWords.has(word) || setup.idle.includes(word) || (lexicon.lemmas.has(word) && !senseOf(word));

async function guessed(typed, spare) {
  const finished = senseOf(...typed) || spare.size ? typed : await finishKeyTerm(typed);
  const unknown = (await unsaid(finished, spare)).filter((word) => !lexicon.lemmas.has(word));
  const meant = await correct(finished, unknown);
  const doubtful = await unsaid(meant, spare);
  if (meant.length > setup.longestTerm) return [meant, meant];
  const suggested = await correct(meant, doubtful, true);
  const isEmpty = (word) =>
    meant.includes(word) || stopWords.has(word) || setup.idle.includes(word);
  return [meant, suggested.every(isEmpty) ? meant : suggested];
}

async function unsaid(typed, spare) {
  await loadWords(typed);
  const said = partsOf(typed).filter((part) => part.sense.depth);
  const isSpared = (word) =>
    /^\p{Nd}+$/u.test(word) ||
    [...spare.keys(), ...setup.leading, ...setup.trailing].includes(word);
  return typed.filter((word, at) => !spans(said, at) && !isIdle(word) && !isSpared(word));
}

function subject(typed, keep) {
  const [leading, trailing] = isQuestion(typed)
    ? [setup.leading, setup.trailing]
    : [setup.articles, []];
  let phrases = partsOf(typed).filter((part) => part.end - part.start > 1);
  let [start, end] = [0, typed.length];
  while (end - start > keep && leading.includes(typed[start]) && !spans(phrases, start)) start++;
  if (typed.includes("do") || typed.includes("does")) phrases = [];
  while (end - start > keep && trailing.includes(typed[end - 1]) && !spans(phrases, end - 1)) end--;
  return [start, end];
}
