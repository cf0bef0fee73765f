// A lecture's page: the transcript, the address and the player follow one another.
"use strict";

{
  const SHORTEST_RESUME = 20; // seconds
  const byId = (id) => document.getElementById(id);
  const media = byId("player")?.dataset;
  const passages = [...document.querySelectorAll(".words li:not([id^=slide-])")];
  const lines = [...document.querySelectorAll("span[data-start]")];
  const chapters = [...document.querySelectorAll(".chapters a")];
  const startOf = (node) => Number(node.dataset.start);
  const at = (nodes, seconds, start = startOf) => nodes.findLast((node) => start(node) <= seconds);
  // A third party hears of the visit only when the student asks for it.
  const isLocal = media && !media.link;

  function markOnly(nodes, chosen, state) {
    if (chosen?.ariaCurrent) return false;
    nodes.forEach((node) => (node.ariaCurrent = node === chosen ? state : null));
    return true;
  }

  /** An address may name any second or word, such as #t95, and not only a passage's first. */
  function goTo(hash, mayPlay) {
    const named = byId(hash.slice(1));
    const [, unit, count] = hash.match(/^#([tw])(\d+)$/) ?? [];
    if (!unit && !named?.dataset.start) return;
    const passage = named?.closest("li") ?? at(passages, Number(count), ({ id }) => parseInt(id.slice(1)));
    passages.forEach((other) => other.classList.toggle("targeted", other === passage));
    if (!named?.dataset.start) passage?.scrollIntoView();
    if (unit === "w") return;
    const seconds = Number(named?.dataset.start ?? count);
    if (mayPlay && media && media.kind !== "link") player.play(media, seconds);
    return seconds;
  }

  let wanted = goTo(location.hash, isLocal);
  addEventListener("hashchange", () => (wanted = goTo(location.hash, isLocal)));
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a, button");
    const line = event.target.closest("span[data-start]");
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (link?.matches("a[href^='#']")) goTo(link.hash, true);
    else if (link?.matches(".poster")) {
      event.preventDefault();
      player.play(media, wanted ?? 0);
      if (!link.isConnected) byId("speed").focus();
    } else if (line && !link && getSelection().isCollapsed) player.play(media, startOf(line));
  });

  for (const strip of document.querySelectorAll("#timeline-of-terms .strip")) {
    strip.addEventListener("click", ({ clientX }) => {
      const { left, width } = strip.getBoundingClientRect();
      const passage = passages[Math.floor(((clientX - left) / width) * passages.length)];
      (passage ?? passages.at(-1)).querySelector(".time").click();
    });
  }

  if (media && player.canEmbed(media)) {
    const place = `at ${location.pathname}`;
    const left = Number(remembered(place));
    const chapterStart = (link) => startOf(byId(link.hash.slice(1)));
    if (media.kind !== "youtube") player.load(media);
    document.querySelector(".controls").hidden = false;
    byId("copy-now").onclick = () =>
      copyLink(new URL(`#t${Math.floor(player.time() || wanted || 0)}`, location).href);
    Object.assign(byId("resume"), {
      hidden: left < SHORTEST_RESUME,
      textContent: `Resume at ${clock(left)}`,
      onclick: () => player.play(media, left),
    });
    // Someone who scrolls away is reading, and must not be pulled back.
    for (const gesture of ["wheel", "touchmove"]) {
      document
        .querySelector(".words")
        .addEventListener(gesture, () => (byId("follow").checked = false), { passive: true });
    }
    addEventListener("keydown", ({ key, target }) => {
      const scrolls = /^(Arrow(Up|Down)|Page(Up|Down)|Home|End| )$/.test(key);
      if (scrolls && !target.closest("#player, input, button")) byId("follow").checked = false;
    });
    player.watch((seconds, hasEnded) => {
      remembered(place, hasEnded ? 0 : Math.floor(seconds));
      byId("resume").hidden = true;
      document.documentElement.style.setProperty(
        "--played",
        `${(100 * (passages.indexOf(at(passages, seconds)) + 0.5)) / passages.length}%`,
      );
      markOnly(chapters, at(chapters, seconds, chapterStart), "step");
      const line = at(lines, seconds);
      if (markOnly(lines, line, "time") && byId("follow").checked)
        line?.scrollIntoView({ block: "nearest" });
    });
  }
}
