// In a portal, a term's page lists the other courses that teach it in the same sense.
"use strict";

{
  const section = document.getElementById("elsewhere");
  const portal = `${box.dataset.root}../../`;
  const ownRoot = new URL(box.dataset.root, location.href).href;

  const item = ([root, title, page, label, moment]) =>
    element(
      "li",
      {},
      element("a", { className: "name", href: portal + root + page }, title),
      element("a", { className: "inline", href: portal + root + moment }, label),
    );

  const isOwn = ([root]) => ownRoot.endsWith(`/${root}`);

  loadScript(portal + section.dataset.source).then((senses) => {
    const [, courses = []] =
      senses.find(([key, courses]) => key === section.dataset.key && courses.some(isOwn)) ?? [];
    const others = courses.filter((course) => !isOwn(course));
    section.querySelector("ul").append(...others.map(item));
    section.hidden = !others.length;
  });
}
