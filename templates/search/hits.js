// Answer a query with hits. Mirrors lecturesearch/index/search.py.

async function search(text, limit, groupId) {
  const query = await parse(text);
  const allowed = (at) => !groupId || groupOf[at].id === groupId;
  const found = query.phrases.length || query.loose.length ? await rank(query, allowed) : [];
  const marks = new Set(parts(query.loose).flatMap((part) => part.sense.marks));
  const runs = [...marks.add(query.verbatim.join(" "))].map((mark) => mark.split(" "));
  const hits = await Promise.all(found.slice(0, limit).map((moment) => hit(moment, runs)));
  return { hits, found, corrected: query.corrected };
}

async function hit(moment, runs) {
  const segment = await loadSegment(moment.opening);
  const folded = foldedWords(segment.text);
  const begun = folded.map((_, at) =>
    runs.filter((run) => run.every((w, i) => folded[at + i] === w)),
  );
  const word = moment.word ?? match(begun);
  let { text } = segment;
  if (word + moment.length > folded.length) {
    text += (UNSPACED.test(text.at(-1)) ? "" : " ") + (await loadSegment(moment.opening + 1)).text;
  }
  const words = [...text.matchAll(WORD)];
  const offset = [...text.slice(0, words[word].index)].length; // Python counts code points
  const marked = new Set([
    ...range(word, word + moment.length),
    ...begun.flatMap((here, at) => here.flatMap((run) => range(at, at + run.length))),
  ]);
  return {
    lecture: segment.lecture,
    start: segment.cueStarts[segment.cueOffsets.findLastIndex((cue) => cue <= offset)],
    slide: segment.slide,
    url: segment.url,
    text,
    match: words[word].index,
    marked: words.filter((_, at) => marked.has(at)),
  };
}

function match(begun) {
  const matched = begun.map((here, at) =>
    here.length ? new Set(begun.slice(at, at + setup.longestTerm).flat()).size : 0,
  );
  return matched.indexOf(largest(matched));
}
