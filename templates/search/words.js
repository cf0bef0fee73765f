// A text's words, folded for comparing. Mirrors lecturesearch/text/tokens.py.

const WORD = new RegExp(setup.word, "gv");
const variants = new Map(setup.variants.split(" ").map((pair) => [pair[0], pair.slice(1)]));

function fold(word) {
  const bare = word
    .normalize("NFKD")
    .replace(/[\u0300-\u036f. ]/g, "")
    .toLowerCase();
  const folded = bare.replaceAll("’", "'").replace(/'s$/, "") || word;
  return folded.replace(/./g, (letter) => variants.get(letter) ?? letter);
}

const foldedWords = (text) => (text.match(WORD) ?? []).map(fold);
