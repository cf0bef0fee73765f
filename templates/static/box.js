// What every page has: a few helpers, the search box, and word of an update.
"use strict";

const box = document.getElementById("box");

/** The data in one of the site's files. Only classic scripts load from file://. */
function loadScript(src) {
  return new Promise((resolve, reject) => {
    const script = element("script", { src });
    script.onload = script.onerror = ({ type }) => {
      script.remove();
      if (type === "load") resolve(script.data);
      else reject(new Error(`${src} did not load`));
    };
    document.head.append(script);
  });
}

/** It changes with each update. Without a connection there is none. */
function siteVersion() {
  return loadScript(`${box.dataset.root}search/version.js?${Date.now()}`).catch(() => undefined);
}

/** A value kept between visits, where the browser allows that. */
function remembered(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(`lecturesearch ${name}`, value);
    return localStorage.getItem(`lecturesearch ${name}`);
  } catch {
    return null;
  }
}

function clock(seconds) {
  const [hours, ...rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = rest.map((part) => String(part).padStart(2, "0")).join(":");
  return hours ? `${hours}:${padded}` : padded.replace(/^0/, "");
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

{
  const MOST_SUGGESTIONS = 6;
  const input = box.elements.q;
  const list = document.getElementById("suggestions");
  // A plural's ending, and what the singular has in its place.
  const PLURALS = "s: es: ies:y ie:y es:is ices:ix ices:ex ves:f i:us a:um a:on ae:a e: en: n: ux:l";
  const PARTICLES = /^( [ぁ-ゖ]| [\u1100-\u11ff]+){1,3}$/; // kana or Hangul syllables
  const plain = (text, variants) =>
    " " +
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}'’]/gu, "")
      .replace(/./g, (letter) => variants[letter] ?? letter)
      .replace(/[\p{Script=Han}ぁ-ー]|[\u1100-\u1112][\u1160-\u11ff]*/gu, " $& ")
      .replace(/[\s-]+/g, " ")
      .trim();

  /** The text with each word in turn, if it may be a plural, made singular. */
  const singulars = (text) =>
    PLURALS.split(" ").flatMap((swap) => {
      const [ending, base] = swap.split(":");
      return [...text.matchAll(new RegExp(`(?<=\\S{2})${ending}(?= |$)`, "g"))].map(
        ({ index }) => text.slice(0, index) + base + text.slice(index + ending.length),
      );
    });

  /** How well a term's name fits what was typed, from 0 for the best; -1 if it does not. */
  function fit(name, typed, forms) {
    return [
      name === typed,
      name.startsWith(typed),
      forms.includes(name) || (typed.startsWith(name) && PARTICLES.test(typed.slice(name.length))),
      name.includes(typed),
      forms.some((form) => `${name} `.includes(`${form} `)),
    ].indexOf(true);
  }

  let terms;
  let active = -1;

  function show(suggestions) {
    const options = suggestions.map(([term, url], i) => {
      const onclick = () => location.assign(box.dataset.root + url);
      return element("li", { id: `suggestion-${i}`, role: "option", dir: "auto", onclick }, term);
    });
    list.replaceChildren(...options);
    list.hidden = !options.length;
    input.ariaExpanded = String(!list.hidden);
    activate(-1);
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((option, i) => (option.ariaSelected = String(i === index)));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  input.addEventListener("input", async () => {
    terms ??= loadScript(`${box.dataset.root}search/terms.js`).catch(() => (terms = undefined));
    const [all, variants] = (await terms) ?? [[], {}];
    const typed = plain(input.value, variants);
    const wanted = typed.trim() && document.activeElement === input;
    const forms = singulars(typed);
    const fits = ([term, url]) => [term, url, fit(plain(term, variants), typed, forms)];
    const matching = (wanted ? all : []).map(fits).filter(([, , rank]) => rank >= 0);
    show(matching.sort((a, b) => a[2] - b[2]).slice(0, MOST_SUGGESTIONS));
  });

  input.addEventListener("keydown", (event) => {
    if (list.hidden) return;
    const count = list.children.length;
    if (event.key === "ArrowDown") activate((active + 1) % count);
    else if (event.key === "ArrowUp") activate((active < 1 ? count : active) - 1);
    else if (event.key === "Escape") show([]);
    else if (event.key === "Enter" && active >= 0) list.children[active].onclick();
    else return;
    event.preventDefault();
  });

  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the box would blur
  input.addEventListener("blur", () => show([]));
  box.addEventListener("submit", () => show([]));

  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.form) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}

// A page may be playing, or being read, so it offers to reload and does not do so unasked.
addEventListener("load", async () => {
  const isLocal = ["localhost", "127.0.0.1", "[::1]", ""].includes(location.hostname);
  const notice = element("p", { className: "update", role: "status", lang: "en" });
  let known = await siteVersion();
  setInterval(
    async () => {
      const version = document.hidden ? undefined : await siteVersion();
      if (!version || version === (known ??= version)) return;
      known = version;
      document.querySelector("main").prepend(notice);
      const reload = element("button", { onclick: () => location.reload() }, "Reload");
      notice.replaceChildren("This site has been updated. ", reload);
      dispatchEvent(new Event("siteupdate"));
    },
    isLocal ? 1500 : 20000,
  );
});
