// Add up the presences and merge neighbouring segments. Mirrors lecturesearch/index/ranking.py.

async function rank(query, allowed) {
  const { parts, content, loose } = query;
  const all = parts.map((part) => postings(part.sense));
  const said = all.map((own) => own.filter((one) => one.teaching && allowed(one.segment)));
  const segments = (lists) => new Set(lists.flat().map((one) => one.segment));
  const having = content.map(([at]) => segments(said.filter((_, i) => spans([parts[i]], at))));
  const missing = content.filter((_, i) => !having[i].size).map(([, word]) => word);
  const fits = fitsOf(query, all);
  if (query.phrases.length) return { found: await exact(query, fits, having, allowed), missing };

  const matching = [...segments(said)];
  const least = setup.leastShare * largest(matching.map((at) => fits[at]));
  const scores = new Map(matching.filter((at) => fits[at] >= least).map((at) => [at, fits[at]]));
  for (const [at, fit] of matching.length ? [] : fits.entries()) {
    if (fit >= setup.leastUnsaid && allowed(at)) scores.set(at, setup.goodFit * fit);
  }
  const withAll = [...(having[0] ?? [])].filter((at) => having.every((where) => where.has(at)));
  const tried = query.isLiteral || (withAll.length && !query.whole.length) ? query.wordings : [];
  const [spoken, whole] = [new Map(), new Map()];
  (await Promise.all(tried.map(occurrences))).forEach((places, i) => {
    for (const [at, word] of places.filter(([at]) => allowed(at))) {
      if (!spoken.has(at)) spoken.set(at, { word, length: tried[i].length });
      whole.set(at, 1 + fits[at]);
    }
  });
  for (const part of query.whole) {
    for (const { segment, teaching } of said[parts.indexOf(part)]) whole.set(segment, 1 + teaching);
  }
  const isPair = loose.length === 2 && having.length === 2 && !query.isLiteral;
  if (!isPair || whole.size >= setup.leastTogether * withAll.length) {
    whole.forEach((score, at) => scores.set(at, score));
  }
  const found = moments(scores).map((moment) => ({ ...moment, ...spoken.get(moment.peak) }));
  return { found, missing: whole.size ? [] : missing };
}

const fit = (here, around) =>
  (setup.ownShare * here) / (here + 1) + ((1 - setup.ownShare) * around) / (around + 1);

function moments(scores) {
  const left = new Set(scores.keys());
  const found = [];
  for (const peak of [...left].sort((a, b) => scores.get(b) - scores.get(a) || a - b)) {
    if (!left.has(peak)) continue;
    const [first, last] = [-1, +1].map((step) => extend(peak, step, left));
    range(first, last + 1).forEach((at) => left.delete(at));
    found.push({ peak, first, last, score: scores.get(peak) });
  }
  return found;
}

function extend(peak, step, left) {
  let edge = peak;
  for (let at = peak + step; Math.abs(at - peak) <= setup.reach; at += step) {
    if (!readOn(peak, at) || Math.abs(at - edge) > setup.longestGap + 1) break;
    if (left.has(at)) edge = at;
  }
  return edge;
}

function fitsOf({ parts, weight }, all) {
  const fades = lectureOf.map((_, at) => (readOn(at, at - 1) ? setup.fade : 0));
  const fits = new Float64Array(fades.length);
  parts.forEach((part, i) => {
    const [here, after] = [new Float64Array(fits.length), new Float64Array(fits.length + 1)];
    for (const { segment, presence } of all[i]) here[segment] = presence;
    for (let at = fits.length - 1; at >= 0; at--)
      after[at] = fades[at] * (here[at] + after[at + 1]);
    let before = 0;
    here.forEach((presence, at) => {
      before = fades[at] * before + presence;
      fits[at] += (part.weight / weight) * fit(presence, before + after[at + 1]);
    });
  });
  return fits;
}

async function exact({ phrases: [phrase, ...others] }, fits, having, allowed) {
  let found = (await occurrences(phrase)).filter(([at]) => allowed(at));
  for (const other of others) {
    const said = new Set((await occurrences(other)).map(([at]) => at));
    const isNear = (at) => [at - 1, at, at + 1].some((n) => said.has(n) && readOn(at, n));
    found = found.filter(([at]) => isNear(at));
  }
  const count = ([at]) => having.filter((where) => where.has(at)).length;
  const [most, { length }] = [largest(found.map(count)), phrase];
  return found
    .filter((place) => count(place) === most)
    .map(([at, word]) => ({ peak: at, first: at, last: at, score: 1 + fits[at], word, length }))
    .sort((a, b) => b.score - a.score);
}
