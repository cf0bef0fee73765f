// The search page: keeps the box, the address and the results in step.

{
  const PAGE = 10;
  const SNIPPET_LEAD = 110;
  const SNIPPET_LENGTH = 320;
  const MOST_MARKS = 1000;
  const TYPING_PAUSE = 150;
  const SLOW = 400;
  const { q: input, lecture: filter } = box.elements;
  const ids = ["summary", "remarks", "timeline", "hits", "more"];
  const [summary, remarks, timeline, list, more] = ids.map((id) => document.getElementById(id));
  let latest = 0;
  let typing;
  let isOutdated = false;
  let asTyped = false;

  function snippet({ text, match, marked }) {
    const width = UNSPACED.test(text) ? 2 : 1;
    const breakAfter = (at) => {
      while (at < text.length && text[at] !== " " && !UNSPACED.test(text[at])) at++;
      return Math.min(at, text.length);
    };
    const lead = SNIPPET_LEAD / width;
    const from = match > lead ? Math.min(match, breakAfter(match - lead)) : 0;
    const to = breakAfter(from + SNIPPET_LENGTH / width);
    const pieces = [from ? "… " : ""];
    let copied = from;
    for (const { 0: word, index } of marked.filter(({ index }) => index >= from && index < to)) {
      const gap = text.slice(copied, index);
      if (/^[ -]?$/.test(gap) && pieces.at(-1).append) pieces.at(-1).append(gap + word);
      else pieces.push(gap, element("mark", {}, word));
      copied = index + word.length;
    }
    return element("p", {}, ...pieces, text.slice(copied, to), to < text.length ? " …" : "");
  }

  /** A phrase that is said again in the same passage gets only its time. */
  function item(hit, i, hits) {
    const time = hit.start === null ? "" : `at ${clock(hit.start)}`;
    const place = hit.slide ? `slide ${hit.slide}` : time;
    const label = place ? `${hit.lecture.title}, ${place}` : hit.lecture.title;
    const made = element("li", {});
    if (hits[i - 1]?.peak === hit.peak) {
      made.className = "again";
      made.hidden = hits[i - 1].url === hit.url;
      made.append(element("a", { href: hit.url }, `Again ${time}`));
    } else {
      made.append(
        element("a", { className: "name", href: hit.url }, label),
        hit.lecture.course ? element("div", { className: "facts" }, hit.lecture.course) : "",
        snippet(hit),
      );
    }
    Object.assign(made.dataset, { lecture: hit.lecture.id, start: hit.start ?? "" });
    return made;
  }

  function drawTimeline(found, shown) {
    const cells = new Map();
    for (const group of groups) {
      const onclick = () => {
        filter.value = filter.value === group.id ? "" : group.id;
        update();
      };
      const style = `flex: ${group.count}`;
      cells.set(group, element("div", { title: group.title, style, onclick }));
    }
    found.slice(0, MOST_MARKS).forEach(({ first, last }, i) => {
      const { count, first: start } = groupOf[first];
      const style = `left: ${(100 * (first - start)) / count}%; width: ${(100 * (last - first + 1)) / count}%`;
      cells
        .get(groupOf[first])
        .append(element("i", { className: i < shown ? "shown" : "", style }));
    });
    timeline.replaceChildren(...cells.values());
    timeline.hidden = !found.length;
  }

  function describe({ found, corrected }, text) {
    if (!text.trim()) return ["Type a term or a question. Put an exact phrase in double quotes."];
    const count = `${found.length || "No"} moment${found.length === 1 ? "" : "s"}`;
    const place = filter.value ? ` in ${filter.selectedOptions[0].text}` : "";
    return [`${count} for `, element("b", {}, corrected ?? text), place];
  }

  /** What a student should know of the hits, and links to searches that may serve better. */
  function remarksOn({ found, corrected, suggested, missing, fits }, text) {
    const link = (label, changes) => element("a", { href: address(changes) }, label);
    const unquoted = text.replace(new RegExp(setup.quotes, "g"), "");
    const isPoor = text.trim() && (!fits || missing.length);
    const here = filter.value ? "here" : "anywhere";
    return [
      found.length && !fits && ["Nothing fits well; these come closest."],
      missing.length && [`Not said ${here}: `, element("b", {}, missing.join(", ")), "."],
      corrected && [link(`Search for “${text}” as typed`, { "as-typed": "1" }), "."],
      suggested && ["Did you mean ", link(suggested, { q: suggested }), "?"],
      isPoor &&
        filter.value && [link(`Search ${filter[0].text.toLowerCase()}`, { lecture: "" }), "."],
      isPoor &&
        unquoted !== text &&
        unquoted.trim() && [link("Search without the quotes", { q: unquoted }), "."],
    ].flatMap((remark) => (remark ? [...remark, " "] : []));
  }

  function address(changes) {
    const fields = {
      q: input.value,
      lecture: filter.value,
      "as-typed": asTyped ? "1" : "",
      ...changes,
    };
    return `?${new URLSearchParams(Object.entries(fields).filter(([name, value]) => value || name === "q"))}`;
  }

  /** An update takes away the files that this page knows. One reload finds the new ones. */
  async function isWorthReloading() {
    const version = await siteVersion();
    if (!version || history.state?.reloadedFor === version) return false;
    history.replaceState({ ...history.state, reloadedFor: version }, "");
    return true;
  }

  async function show(limit, isTyping = false) {
    const turn = ++latest;
    const text = input.value;
    list.ariaBusy = "true";
    setTimeout(
      () => turn === latest && list.ariaBusy === "true" && summary.replaceChildren("Searching…"),
      SLOW,
    );
    let results = { hits: [], found: [], marks: [] };
    let said = [];
    let message;
    try {
      results = await search(text, limit, filter.value, asTyped);
      [message, said] = [describe(results, text), remarksOn(results, text)];
    } catch (error) {
      if (error instanceof TooLong) message = [error.message];
      else if (isTyping) message = ["Press Enter to search."];
      else if (await isWorthReloading()) return location.reload();
      else message = [`The search failed (${error.message}). Check the connection and try again.`];
    }
    if (turn !== latest) return;
    summary.replaceChildren(...message);
    remarks.replaceChildren(...said);
    remarks.hidden = !said.length;
    list.replaceChildren(...results.hits.map(item));
    // For the page that a hit opens, which marks the same words; see static/searched.js.
    const urls = results.hits.map(({ url }) => new URL(url, location).href);
    const words = [...list.querySelectorAll("mark")].map((mark) => mark.textContent);
    remembered(
      "searched",
      JSON.stringify({ urls, words: [...words, ...results.marks], from: location.href }),
    );
    drawTimeline(results.found, limit);
    more.hidden = results.found.length <= limit;
    list.ariaBusy = "false";
  }

  /** A search still being typed gives way in the history to the next one; a finished one stays. */
  function update(typed = false) {
    clearTimeout(typing);
    const replace = history.state?.typed || location.search === address();
    history[replace ? "replaceState" : "pushState"]({ typed }, "", address());
    if (isOutdated && !typed) location.reload();
    else show(PAGE, typed);
  }

  function restore() {
    const fields = new URLSearchParams(location.search);
    input.value = fields.get("q") ?? "";
    asTyped = fields.has("as-typed");
    filter.value = groups.find(({ id }) => id === fields.get("lecture"))?.id ?? "";
    show(history.state?.limit ?? PAGE);
  }

  input.addEventListener("input", () => {
    asTyped = false;
    clearTimeout(typing);
    typing = setTimeout(update, TYPING_PAUSE, true);
  });
  // Arrowing through the closed menu changes it at each step, which is like typing.
  let isArrowing = false;
  filter.addEventListener("keydown", () => (isArrowing = true));
  filter.addEventListener("pointerdown", () => (isArrowing = false));
  filter.addEventListener("change", () => update(isArrowing));
  box.addEventListener("submit", (event) => {
    event.preventDefault();
    update();
  });
  more.addEventListener("click", async () => {
    const shown = list.children.length;
    history.replaceState({ limit: shown + PAGE }, "");
    await show(shown + PAGE);
    list.children[shown]?.firstChild.focus();
  });
  document.addEventListener("keydown", (event) => {
    const stops = [input, ...list.querySelectorAll("li:not([hidden]) a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.defaultPrevented || !stops.includes(event.target)) return;
    event.preventDefault();
    stops[stops.indexOf(event.target) + step]?.focus();
  });

  addEventListener("siteupdate", () => {
    isOutdated = true;
    if (!list.children.length && document.activeElement !== input) location.reload();
  });
  addEventListener("popstate", restore);
  restore();
}
