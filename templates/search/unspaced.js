// Find the words of a query that has no spaces. Mirrors lecturesearch/index/unspaced.py.

function wholeWords(typed) {
  const closed = [];
  for (let start = 0; start < typed.length; ) {
    const runs = runsFrom(typed, start, setup.longestRun);
    const run = runs.find((one) => isUnspacedWord(one.join(""))) ?? [typed[start]];
    closed.push(run.join(""));
    start += run.length;
  }
  return withUnknownWordsWhole(closed);
}

function withUnknownWordsWhole(typed) {
  const isUnknown = (word) => !isUnspacedWord(word);
  const isScrap = (word) =>
    [...word].length === 1 && CHINESE.test(word) && (isUnknown(word) || senseOf(word));
  const runs = [];
  typed.forEach((word, i) => {
    if (i && isScrap(word) && isScrap(typed[i - 1])) runs.at(-1).push(word);
    else runs.push([word]);
  });
  return runs.flatMap((run) => (run.some(isUnknown) ? run.join("") : run));
}

function isUnspacedWord(text) {
  const isFraming = setup.leading.includes(text) || setup.trailing.includes(text);
  return CHINESE.test(text) && (lexicon.lemmas.has(text) || isFraming);
}
