// Find the words of a query that has no spaces. Mirrors lecturesearch/index/unspaced.py.

const SYLLABLES = new RegExp(`^[${setup.unspaced}\u1100-\u11ff]+$`, "v"); // with folded Hangul
const SHORT_LOAN = /^(?:[ァ-ー][\u3099\u309a]?){1,3}$/;

function wholeWords(typed) {
  const best = [[0, []]];
  for (let end = 1; end <= typed.length; end++) {
    for (let start = Math.max(0, end - setup.longestRun); start < end; start++) {
      const [[cost, before], word] = [best[start], typed.slice(start, end).join("")];
      const total = cost + (isUnspacedWord(word) ? 1 : start === end - 1 ? 2 : Infinity);
      if (total < (best[end]?.[0] ?? Infinity)) best[end] = [total, [...before, word]];
    }
  }
  return withUnknownWordsWhole(best.at(-1)[1], typed);
}

function withUnknownWordsWhole(words, single) {
  const isUnknown = (word) => !isUnspacedWord(word);
  const isScrap = (word) =>
    SHORT_LOAN.test(word) ||
    (single.includes(word) && SYLLABLES.test(word) && (isUnknown(word) || senseOf(word)));
  const runs = [];
  words.forEach((word, i) => {
    if (i && isScrap(word) && isScrap(words[i - 1])) runs.at(-1).push(word);
    else runs.push([word]);
  });
  return runs.flatMap((run) => (run.some(isUnknown) ? run.join("") : run));
}

function isUnspacedWord(text) {
  const isFraming = setup.leading.includes(text) || setup.trailing.includes(text);
  return SYLLABLES.test(text) && (lexicon.lemmas.has(text) || isFraming);
}
