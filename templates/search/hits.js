// Answer a query with hits. Mirrors lecturesearch/index/search.py.

async function search(text, limit, lectureId) {
  const query = await parse(text);
  const allowed = (at) => !lectureId || lectureOf[at].id === lectureId;
  const found = query.phrases.length || query.loose.length ? await rank(query, allowed) : [];
  const marks = new Set(parts(query.loose).flatMap((part) => part.sense.marks));
  const hits = await Promise.all(found.slice(0, limit).map((moment) => hit(moment, marks)));
  return { hits, found, corrected: query.corrected };
}

async function hit(moment, marks) {
  const segment = await loadSegment(moment.opening);
  const word = moment.word ?? match(foldedWords(segment.text), marks);
  let { text } = segment;
  if (word + moment.length > setup.lengths[moment.opening]) {
    text += " " + (await loadSegment(moment.opening + 1)).text;
  }
  const words = [...text.matchAll(WORD)];
  const offset = [...text.slice(0, words[word].index)].length; // Python counts code points
  return {
    lecture: lectureOf[moment.opening],
    start: segment.cueStarts[segment.cueOffsets.findLastIndex((cue) => cue <= offset)],
    url: segment.url,
    text,
    match: words[word].index,
    marked: words.filter(([w], i) => marks.has(fold(w)) || (i >= word && i < word + moment.length)),
  };
}

function match(words, marks) {
  const matched = words.map((word, at) => {
    const close = words.slice(at, at + setup.longestTerm).filter((w) => marks.has(w));
    return marks.has(word) ? new Set(close).size : 0;
  });
  return matched.indexOf(largest(matched));
}
