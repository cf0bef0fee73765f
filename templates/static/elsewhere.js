// In a portal, a term's page lists the other courses that teach it.
"use strict";

{
  const section = document.getElementById("elsewhere");
  const portal = `${box.dataset.root}../../`;
  const ownRoot = new URL(box.dataset.root, location.href).href;

  const item = ([, title, root, page, label, moment]) =>
    element(
      "li",
      {},
      element("a", { className: "name", href: portal + root + page }, title),
      element("a", { className: "inline", href: portal + root + moment }, label),
    );

  loadScript(portal + section.dataset.source).then((rows) => {
    const others = rows.filter(
      ([key, , root]) => key === section.dataset.key && !ownRoot.endsWith(`/${root}`),
    );
    section.querySelector("ul").append(...others.map(item));
    section.hidden = !others.length;
  });
}
