// Formulas and code, as they are written and as they are said. Mirrors lecturesearch/text/notation.py.

const symbols = (text) => text.toLowerCase().match(new RegExp(setup.symbol, "g")) ?? [];

function wordings(text) {
  let texts = [text.replace(/[\u{1d400}-\u{1d7ff}]/gu, (c) => c.normalize("NFKC")).toLowerCase()];
  for (const [source, ...ways] of setup.readings) {
    const pattern = new RegExp(source, "g");
    if (!texts[0].match(pattern)) continue;
    const read = texts.flatMap((one) => ways.map((way) => one.replace(pattern, ` ${way} `)));
    texts = read.slice(0, setup.mostWordings);
  }
  return texts;
}
