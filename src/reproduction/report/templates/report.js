"use strict";
// The page is whole without this script. It unfolds what a link leads to, and enlarges figures.
const all = (selector) => [...document.querySelectorAll(selector)];

function reveal(hash) {
  const target = document.getElementById(decodeURIComponent(hash.slice(1)));
  for (let fold = target; fold; fold = fold.parentElement) {
    if (fold.tagName === "DETAILS") fold.open = true;
  }
  return target;
}
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (link) reveal(link.hash);
});
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash)?.scrollIntoView();

let folded = [];
addEventListener("beforeprint", () => {
  folded = all("details:not([open])");
  for (const fold of folded) fold.open = true;
});
addEventListener("afterprint", () => {
  for (const fold of folded) fold.open = false;
});

// A figure's bytes are in the page once: its links and its enlargement borrow them.
const viewer = document.querySelector("dialog");
for (const figure of all("figure:has(img)")) {
  const image = figure.querySelector("img");
  const save = figure.querySelector("a[download]");
  save.href = image.src;
  save.hidden = false;
  for (const button of figure.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      viewer.querySelector(".enlarged").replaceChildren(image.cloneNode());
      Object.assign(viewer.querySelector("a"), { href: image.src, download: save.download });
      viewer.showModal();
    });
  }
}
viewer.addEventListener("click", (event) => {
  if (event.target === viewer) viewer.close();
});
