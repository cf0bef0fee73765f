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
const CHINESE = new RegExp(`^[${setup.chinese}]+$`, "v");

/** The last segment that reads on from this one: the end of the speech, or the slide itself. */
function endOfRun(at) {
  const { first, count, slides } = lectureOf[at];
  return Math.max(at, first + count - slides - 1);
}

const readOn = (one, other) => other in lectureOf && endOfRun(one) === endOfRun(other);

/** The running totals of a list of gaps. */
function totals(gaps, total = 0) {
  return gaps.map((gap) => (total += gap));
}

const lexicon = { lemmas: new Map(), senses: new Map(), weights: new Map(), positions: new Map() };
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

const lemmasOf = (word) => [...(lexicon.lemmas.get(word) ?? [])];

/** A word on which the courses disagree stands for itself, and has the senses of all its lemmas. */
const lemmaOf = (word) => (lemmasOf(word).length === 1 ? lemmasOf(word)[0] : word);

function senseOf(key) {
  const keys = lemmasOf(key).length > 1 ? lemmasOf(key) : [key];
  const own = keys.flatMap((one) => lexicon.senses.get(one) ?? []);
  if (!own.length) return undefined;
  const [factors, marks] = ["factors", "marks"].map((name) => own.flatMap((one) => one[name]));
  return { factors, marks, isKeyTerm: own.some((one) => one.isKeyTerm) };
}

function addWords([lemmas, senses, weights], part) {
  for (const [word, lemma] of lemmas) lexicon.lemmas.set(word, new Set([...lemmasOf(word), lemma]));
  for (const [key, factors, marks, isKeyTerm] of senses) {
    const own = factors.map(([other, factor]) => [`${part} ${other}`, factor]);
    lexicon.senses.set(key, [
      ...(lexicon.senses.get(key) ?? []),
      { factors: own, marks, isKeyTerm },
    ]);
  }
  for (const [key, gaps, values, depth] of weights) {
    const segments = totals(gaps, layouts[part].first);
    lexicon.weights.set(`${part} ${key}`, [segments, isPortal ? scaled(values, depth) : values]);
  }
}

function scaled(weights, depth) {
  const best = largest(weights);
  return weights.map((weight) => Math.floor((weight * depth) / best));
}

/** With their lemmas, which are mostly in the same shards. */
async function loadWords(words, asked = new Set()) {
  const opening = (letters) => letters.slice(0, CHINESE.test(letters[0]) ? 1 : setup.shardLetters);
  const loadWord = async (word) => {
    if (asked.has(word)) return;
    asked.add(word);
    await load("words", opening([...word]), eachBlock(addWords));
    await loadWords(lemmasOf(word), asked);
  };
  await Promise.all(words.map(loadWord));
}

function addPositions(block, part) {
  for (const [word, gaps, endings = []] of block) {
    if (!lexicon.positions.has(word)) lexicon.positions.set(word, []);
    lexicon.positions.get(word)[part] = { gaps, endings };
  }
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
    const [said, ends] = ["gaps", "endings"].map((kind) =>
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
  const [anchor, text, cueOffsets, cueStarts, slide] = rows[(at - first) % setup.segmentsPerText];
  const lecture = isPortal
    ? { id: `${group.id}/${id}`, title, course: group.title }
    : { id, title };
  return { lecture, url: `${group.root}${page}#${anchor}`, text, cueOffsets, cueStarts, slide };
}
