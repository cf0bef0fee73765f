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

function addWords([lemmas, senses, weights], part) {
  for (const [word, lemma] of lemmas) lexicon.lemmas.set(word, lexicon.lemmas.get(word) ?? lemma);
  for (const [key, factors, marks, isKeyTerm] of senses) {
    const sense = lexicon.senses.get(key) ?? { factors: [], marks: [], isKeyTerm: false };
    sense.factors.push(...factors.map(([other, factor]) => [`${part} ${other}`, factor]));
    sense.marks.push(...marks);
    sense.isKeyTerm ||= isKeyTerm;
    lexicon.senses.set(key, sense);
  }
  for (const [key, gaps, values] of weights) {
    const segments = totals(gaps, layouts[part].first);
    lexicon.weights.set(`${part} ${key}`, [segments, isPortal ? byDepth(values) : values]);
  }
}

function byDepth(weights) {
  const root = (number) => Math.floor(Math.sqrt(number));
  const [depth, best] = [root(root(weights.length * 1e8)), largest(weights)];
  return weights.map((weight) => Math.floor((weight * depth) / best));
}

async function loadWords(words) {
  const opening = (letters) => letters.slice(0, CHINESE.test(letters[0]) ? 1 : setup.shardLetters);
  const loadWord = (word) => load("words", opening([...word]), eachBlock(addWords));
  await Promise.all(words.map((word) => loadWord(word).then(() => loadWord(lemmaOf(word)))));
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
    ? { id: `${group.id}/${id}`, title: `${group.title} › ${title}` }
    : { id, title };
  return { lecture, url: `${group.root}${page}#${anchor}`, text, cueOffsets, cueStarts, slide };
}
