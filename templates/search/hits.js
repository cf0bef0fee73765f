// Answer a query with hits. Mirrors lecturesearch/index/search.py and hits.py.

async function search(text, limit, groupId, asTyped) {
  const query = await parse(text, asTyped);
  const { found, missing } = await rank(query, (at) => !groupId || groupOf[at].id === groupId);
  const hits = await Promise.all(found.slice(0, limit).map((moment) => hit(moment, query)));
  const { corrected, suggested } = query;
  return {
    hits,
    found,
    corrected,
    suggested,
    missing: [...new Set(missing)].map((word) => word.normalize()),
    fits: Math.round(1000 * found[0]?.score) / 1000 >= setup.goodFit,
    marks: query.parts.flatMap((part) => part.sense.marks),
  };
}

async function hit({ peak, word, length = 0 }, query) {
  const segment = await loadSegment(peak);
  let { text } = segment;
  const folded = foldedWords(text);
  if (word + length > folded.length) {
    text += (UNSPACED.test(text.at(-1)) ? "" : " ") + (await loadSegment(peak + 1)).text;
  }
  const words = [...text.matchAll(WORD)];
  const runs = query.parts.map((part) => marked(folded, part.sense.marks));
  const matches = runs.map((own) => own.map(([at]) => words[at].index));
  const [start, match] =
    word === undefined
      ? opening(segment, matches, query)
      : [timeOfSentence(segment, words[word].index, setup.phraseLead), words[word].index];
  const isAtAnchor = start === null || start === segment.cueStarts[0];
  const shown = new Set([...runs.flat(2), ...range(word, word + length)]);
  return {
    peak,
    lecture: segment.lecture,
    start,
    slide: segment.slide,
    url: `${segment.page}#${isAtAnchor ? segment.anchor : `t${Math.floor(start)}`}`,
    text,
    match,
    marked: words.filter((_, at) => shown.has(at)),
  };
}

const stopsIn = (text) =>
  Array.from(text.matchAll(new RegExp(setup.sentenceEnd, "g")), (end) => end.index + end[0].length);

/** Python counts code points. */
const offsetOf = (text, index) => [...text.slice(0, index)].length;

function timeOfSentence({ text, cueOffsets, cueStarts }, index, lead = setup.longestLead) {
  const stops = stopsIn(`${text} `);
  const stop = largest(stops.filter((one) => one <= index));
  const [at, first] = [index, stop].map((one) => offsetOf(text, one));
  const start = stops.length && at - first <= setup.sentenceReach ? first : at;
  const timeAt = (offset) => cueStarts[cueOffsets.findLastIndex((cue) => cue <= offset)];
  return timeAt(timeAt(at) - timeAt(start) > lead ? at : start);
}

function opening(segment, matches, { parts, whole }) {
  for (const [key, mention, start] of segment.definitions) {
    const match = [...segment.text].slice(0, mention).join("").length;
    if (whole.some((part) => part.sense.definedAs.includes(key))) return [start, match];
  }
  const stops = stopsIn(segment.text);
  const sentence = (index) => stops.filter((stop) => stop <= index).length;
  const weights = Array(stops.length + 1).fill(0);
  matches.forEach((own, i) =>
    new Set(own.map(sentence)).forEach((at) => (weights[at] += parts[i].weight)),
  );
  const every = matches.flat().sort((a, b) => a - b);
  const firstWith = (share) =>
    every.find((index) => weights[sentence(index)] >= share * largest(weights)) ?? 0;
  return [timeOfSentence(segment, firstWith(whole.length ? 1 : setup.openingShare)), firstWith(1)];
}

/** The places of the words of each mark that is there. */
function marked(words, marks) {
  const runs = [...new Set(marks)].map((mark) => mark.split(" "));
  return words.flatMap((_, at) =>
    runs
      .filter((run) => run.every((word, i) => words[at + i] === word))
      .map((run) => range(at, at + run.length)),
  );
}
