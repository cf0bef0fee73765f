// The search page: keeps the box, the address and the results in step.

{
  const PAGE = 10;
  const SNIPPET_LEAD = 110;
  const SNIPPET_LENGTH = 320;
  const MOST_MARKS = 1000;
  const TYPING_PAUSE = 150;
  const { q: input, lecture: filter } = box.elements;
  const [summary, timeline, list, more] = ["summary", "timeline", "hits", "more"].map((id) =>
    document.getElementById(id),
  );
  let latest = 0;
  let typing;
  let isOutdated = false;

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

  function item(hit) {
    const time = hit.start === null ? "" : `, at ${clock(hit.start)}`;
    const label = hit.lecture.title + (hit.slide ? `, slide ${hit.slide}` : time);
    const made = element(
      "li",
      {},
      element("a", { className: "name", href: hit.url }, label),
      hit.lecture.course ? element("div", { className: "facts" }, hit.lecture.course) : "",
      snippet(hit),
    );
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
    const change = corrected ? ` (you typed “${text}”)` : "";
    return [`${count} for `, element("b", {}, corrected ?? text), place, change];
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
    let results = { hits: [], found: [] };
    let message;
    try {
      results = await search(text, limit, filter.value);
      message = describe(results, text);
    } catch (error) {
      if (error instanceof TooLong) message = [error.message];
      else if (isTyping) message = ["Press Enter to search."];
      else if (await isWorthReloading()) return location.reload();
      else message = [`The search failed (${error.message}). Check the connection and try again.`];
    }
    if (turn !== latest) return;
    summary.replaceChildren(...message);
    list.replaceChildren(...results.hits.map(item));
    drawTimeline(results.found, limit);
    more.hidden = results.found.length <= limit;
    list.ariaBusy = "false";
  }

  /** A search still being typed gives way in the history to the next one; a finished one stays. */
  function update(typed = false) {
    clearTimeout(typing);
    const address = new URLSearchParams({ q: input.value });
    if (filter.value) address.set("lecture", filter.value);
    const replace = history.state?.typed || location.search === `?${address}`;
    history[replace ? "replaceState" : "pushState"]({ typed }, "", `?${address}`);
    if (isOutdated && !typed) location.reload();
    else show(PAGE, typed);
  }

  function restore() {
    const address = new URLSearchParams(location.search);
    input.value = address.get("q") ?? "";
    filter.value = groups.find(({ id }) => id === address.get("lecture"))?.id ?? "";
    show(history.state?.limit ?? PAGE);
  }

  input.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(update, TYPING_PAUSE, true);
  });
  filter.addEventListener("change", () => update());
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
    const stops = [input, ...list.querySelectorAll("a")];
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
