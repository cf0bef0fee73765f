// From what a student types to what is looked up. Mirrors lecturesearch/index/query.py.

class TooLong extends Error {}

const isSame = (one, other) => one.join(" ") === other.join(" ");
const isQuestion = (words) => words.some((word) => setup.asking.includes(word));
const spans = (parts, at) => parts.some(({ start, end }) => start <= at && at < end);

async function parse(text, asTyped) {
  if ([...text].length > setup.maxCharacters || foldedWords(text).length > setup.maxWords) {
    throw new TooLong(setup.tooLong);
  }
  const pieces = text.split(new RegExp(setup.quotes));
  if (pieces.length % 2 === 0) pieces.push(pieces.splice(-2).join(" "));
  const phrases = pieces.map(foldedWords).filter((piece, i) => i % 2 === 1 && piece.length);
  const [plain, ...read] = wordings(pieces.filter((_, i) => i % 2 === 0).join(" ")).map(
    foldedWords,
  );
  const written = [...new Set(symbols(text))];
  await Promise.all([
    loadWords([...plain, ...written, ...phrases.flat()]),
    loadPositions(phrases.flat()),
  ]);
  const [typed, ...inQuotes] = [plain, ...phrases].map(wholeWords);
  await loadWords([typed, ...inQuotes].flat());
  const [meant, suggested] = asTyped || written.length ? [typed, typed] : await guessed(typed);
  const shown = (words) =>
    [...phrases.map((one) => `"${one.join(" ")}"`), ...words].join(" ").normalize();

  const [start, end] = subject(meant, phrases.length || written.length ? 0 : 1);
  const loose = meant.slice(start, end);
  const run = loose.join(" ").match(WORD) ?? [];
  const others = isSame(meant, plain)
    ? read.map((one) => one.slice(start, one.length - meant.length + end))
    : [];
  const hasNotation = others.length + written.length > 0;
  const parts = partsOf(loose);
  const content = range(0, loose.length).filter((at) => !isIdle(loose[at]));
  const unknown = content.filter((at) => !spans(parts, at));
  const whole = parts.filter((part) => part.end - part.start === loose.length);
  for (const symbol of written.filter((one) => senseOf(one))) {
    parts.push({ sense: senseOf(symbol), weight: senseOf(symbol).weight });
    if (isSame(foldedWords(wordings(symbol)[0]), loose)) whole.push(parts.at(-1));
  }
  parts.push(...inQuotes.flatMap(partsOf).map(({ sense, weight }) => ({ sense, weight })));
  const isAllIdle =
    run.length && !(phrases.length + parts.length + content.length + written.length);
  return {
    phrases: isAllIdle ? [run] : phrases,
    loose,
    content,
    parts,
    whole,
    weight: sum(parts.map((part) => part.weight)) + setup.unknownWeight * unknown.length,
    wordings: (hasNotation ? [run, ...others] : [meant.join(" ").match(WORD) ?? []]).filter(
      (one) => one.length,
    ),
    isLiteral: hasNotation || (plain.some((word) => SYLLABLES.test(word)) && !whole.length),
    corrected: isSame(meant, typed) ? null : shown(meant),
    suggested: isSame(suggested, meant) ? null : shown(suggested),
  };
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

async function guessed(typed) {
  const finished = senseOf(...typed) ? typed : await finishKeyTerm(typed);
  const unknown = (await unsaid(finished)).filter((word) => !lexicon.lemmas.has(word));
  const meant = await correct(finished, unknown);
  const doubtful = await unsaid(meant);
  return [meant, meant.length <= setup.longestTerm ? await correct(meant, doubtful, true) : meant];
}

async function unsaid(typed) {
  await loadWords(typed);
  const said = partsOf(typed).filter((part) => part.sense.depth);
  const isSpared = (word) =>
    /^\p{Nd}+$/u.test(word) || [...setup.leading, ...setup.trailing].includes(word);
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
