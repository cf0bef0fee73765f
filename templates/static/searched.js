// On the page that a search hit opens: the searched words are marked, and the title stays in view.
"use strict";

{
  const { urls = [], words, from } = JSON.parse(remembered("searched")) ?? {};

  function mark(text, pattern) {
    const pieces = text.data.split(pattern);
    text.replaceWith(...pieces.map((piece, i) => (i % 2 ? element("mark", {}, piece) : piece)));
  }

  function clear(bar) {
    for (const one of document.querySelectorAll(".transcript mark"))
      one.replaceWith(one.firstChild);
    bar.remove();
  }

  if (urls.includes(location.href) && words.length) {
    const escaped = (word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
    const any = words
      .toSorted((a, b) => b.length - a.length)
      .map(escaped)
      .join("|");
    // A script without spaces has no edges to its words.
    const letter = "[[\\p{L}\\p{N}]--[\\p{sc=Han}\\p{scx=Kana}\\p{sc=Hira}\\p{sc=Hang}]]";
    const pattern = new RegExp(`(?<!${letter})(${any})(?!${letter})`, "iv");
    for (const node of document.querySelectorAll(".transcript p, .transcript p *")) {
      for (const child of [...node.childNodes]) if (child instanceof Text) mark(child, pattern);
    }
    const bar = element(
      "nav",
      { className: "searched", ariaLabel: "Your search" },
      element("b", {}, document.querySelector("h1").textContent),
      element("a", { href: from, lang: "en" }, "Results"),
      element("button", { className: "quiet", lang: "en", onclick: () => clear(bar) }, "Unmark"),
    );
    document.querySelector("main").append(bar);
  }
}
