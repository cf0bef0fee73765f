// The exported index (lecturesearch/site/shards.py), loaded a shard at a time.
// It has a part for each course. Joining them mirrors lecturesearch/index/joined.py.

const setup = JSON.parse(document.getElementById("setup").textContent);

const groups = []; // the lectures, or in a portal the courses
const groupOf = [];
for (const [id, title, count, root] of setup.groups) {
  const group = { id, title, count, root, first: groupOf.length };
  groups.push(group);
  for (let i = 0; i < count; i++) groupOf.push(group);
}
const isPortal = Boolean(groups[0].root);

const layouts = []; // of each part
const lectureOf = [];
for (const [lectures, stride] of setup.parts) {
  layouts.push({ first: lectureOf.length, stride });
  for (const [name, count, slides] of lectures) {
    const lecture = { name, count, slides, first: lectureOf.length };
    for (let i = 0; i < count; i++) lectureOf.push(lecture);
  }
}

const UNSPACED = new RegExp(`[${setup.unspaced}]`, "v");

/** The last segment that reads on from this one: the end of the speech, or the slide itself. */
function endOfRun(at) {
  const { first, count, slides } = lectureOf[at];
  return Math.max(at, first + count - slides - 1);
}

const readOn = (one, other) => other in lectureOf && endOfRun(one) === endOfRun(other);

const range = (start, end) => Array.from({ length: end - start }, (_, i) => start + i);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const largest = (numbers) => numbers.reduce((a, b) => Math.max(a, b), 0);

/** The running totals of a list of gaps. */
function totals(gaps, total = 0) {
  return gaps.map((gap) => (total += gap));
}

/** Each map has a list with a place for each part. */
const lexicon = { lemmas: new Map(), senses: new Map(), positions: new Map() };
const stopWords = new Set(setup.stopWords.split(" "));
const requests = new Map();

function loadOnce(url, use = (data) => data) {
  if (!requests.has(url)) {
    const request = loadScript(url).then(use);
    request.catch(() => requests.delete(url));
    requests.set(url, request);
  }
  return requests.get(url);
}

/** The shard of this kind of data that has the given characters. */
function load(kind, characters = [], use = undefined) {
  const [count, names] = setup.names[kind];
  const hash = characters.reduce((hash, c) => (31 * hash + c.codePointAt(0)) % 1000003, 0);
  const at = hash % count;
  return loadOnce(`search/${kind}-${at}.${names[at % names.length]}.js`, use);
}

const eachBlock = (use) => (shard) =>
  shard.forEach((blocks, part) => blocks.forEach((block) => use(block, part)));

function file(map, key, part, value) {
  if (!map.has(key)) map.set(key, []);
  map.get(key)[part] = value;
}

const backwards = (text) => [...text].reverse().join("");

function addWords([lemmas, senses], part) {
  for (const [word, lemma = word] of lemmas.map((one) => backwards(one).split(" "))) {
    file(lexicon.lemmas, word, part, lemma);
  }
  for (const [key, weight, depth, marks, definedAs, ...columns] of senses) {
    file(lexicon.senses, backwards(key), part, { weight, depth, marks, definedAs, columns, part });
  }
}

/** With their lemmas, which are mostly in the same shards. */
async function loadWords(words) {
  const loadWord = (word) => {
    const opening = word.match(new RegExp(setup.opening, "v"))[0].replace(RegExp(setup.ending), "");
    return stopWords.has(word) || load("words", [...opening], eachBlock(addWords));
  };
  await Promise.all(words.map(loadWord));
  await Promise.all(words.flatMap((word) => lexicon.lemmas.get(word) ?? []).map(loadWord));
}

async function isInDictionary(word) {
  const shard = await load("dictionary", [...word].slice(0, setup.dictionaryLetters));
  return shard.split(" ").includes(backwards(word));
}

/** What the courses together make of these folded words, each by its own lemmas. */
function senseOf(...words) {
  const own = layouts.flatMap((_, part) => {
    const key = words.map((word) => lexicon.lemmas.get(word)?.[part] ?? word).join(" ");
    return lexicon.senses.get(key)?.[part] ?? [];
  });
  if (!own.length) return undefined;
  const weight = Math.floor(sum(own.map((one) => one.weight)) / own.length);
  const depth = largest(own.map((one) => one.depth));
  const [marks, definedAs] = ["marks", "definedAs"].map((name) => own.flatMap((one) => one[name]));
  return { weight, depth, marks, definedAs, own };
}

/** A sense keeps its numbers as characters, from "#" on and without the surrogates. */
const numbers = (text) =>
  Array.from(text, (c) => c.codePointAt(0) - 35 - (c.codePointAt(0) >= 0xe000 ? 0x800 : 0));

function postings(sense) {
  return sense.own.flatMap(({ columns, part, depth }) => {
    const [gaps, roots, levels] = columns.map(numbers);
    const scale = depth / Math.max(1, sense.depth);
    return totals(gaps, layouts[part].first).map((segment, i) => ({
      segment,
      presence: (roots[i] * roots[i]) / setup.presenceUnit ** 2,
      teaching: (scale * levels[i]) / setup.bestTeaching,
    }));
  });
}

function addPositions(block, part) {
  for (const [word, gaps, ends = []] of block) file(lexicon.positions, word, part, { gaps, ends });
}

function loadPositions(words) {
  return Promise.all(words.map((word) => load("positions", [...word], eachBlock(addPositions))));
}

/** The segment, and the word within it, at which each run of these words starts. */
async function occurrences(phrase) {
  await loadPositions(phrase);
  return layouts.flatMap(({ first, stride }, part) => {
    const lists = phrase.map((word) => lexicon.positions.get(word)?.[part]);
    if (!lists.length || lists.includes(undefined)) return [];
    const [said, ends] = ["gaps", "ends"].map((kind) =>
      lists.map((one) => new Set(totals(one[kind]))),
    );
    const segmentAt = (position) => first + Math.floor(position / stride);
    const after = (position, i) =>
      position + (ends[i].has(position) ? stride - (position % stride) : 1);
    const isWhole = (start) => {
      let position = start;
      for (let i = 1; i < phrase.length; i++) {
        position = after(position, i - 1);
        if (!said[i].has(position)) return false;
      }
      return readOn(segmentAt(start), segmentAt(position));
    };
    return [...said[0]].filter(isWhole).map((start) => [segmentAt(start), start % stride]);
  });
}

async function loadSegment(at) {
  const [{ name, first }, group] = [lectureOf[at], groupOf[at]];
  const file = `search/text-${name}.${Math.floor((at - first) / setup.segmentsPerText)}.js`;
  const [id, title, page, rows] = await loadOnce(group.root + file);
  const row = rows[(at - first) % setup.segmentsPerText];
  const [anchor, text, cueOffsets, cueStarts, slide, definitions] = row;
  const lecture = isPortal
    ? { id: `${group.id}/${id}`, title, course: group.title }
    : { id, title };
  return {
    lecture,
    page: group.root + page,
    anchor,
    text,
    cueOffsets,
    cueStarts,
    slide,
    definitions,
  };
}
