// The rules page, in a drawer that can be searched. It is not modal, so play and the X-card stay in reach.
//
//   data-rules  on a link to a rules page: open that here, at the link's section
import { ask } from "../library/asking.js";
import { on } from "../site.js";

// The rules and the table both have a part called "static".
const PREFIX = "rule-";
const PASSAGES = "p, li, tr:has(td)";

const drawer = document.getElementById("rules");
const [search, status, text] = ["input", "[role=status]", ".prose"].map((part) => drawer.querySelector(part));
const pages = new Map();
let rules = null;

const fold = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

async function fetched(path) {
  const answer = await ask(path);
  const article = answer && new DOMParser().parseFromString(answer.text, "text/html").querySelector("article");
  for (const part of article?.querySelectorAll("[id]") ?? []) part.id = PREFIX + part.id;
  article?.querySelector("h1")?.remove();
  if (article && !("changes" in article.dataset)) pages.set(path, article); // A GM's own rules may, at any time.
  return article;
}

function mark(passage, words) {
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const found = words.map((word) => [node.data.toLowerCase().indexOf(word), word]).filter(([at]) => at >= 0);
    if (!found.length) continue;
    const [at, word] = found.sort(([one], [other]) => one - other)[0];
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, Math.min(at + word.length, node.length));
    range.surroundContents(document.createElement("mark"));
    walker.currentNode = node.nextSibling.firstChild;
  }
}

/** Keeps the passages that hold every word, counting their headings', and those headings. */
function narrow(words) {
  const kept = new Set();
  let [section, part] = [];
  for (const each of text.querySelectorAll(`h2, h3, ${PASSAGES}`)) {
    if (each.matches("h2")) [section, part] = [each];
    else if (each.matches("h3")) part = each;
    else {
      const found = [section, part, each].filter(Boolean);
      const said = fold(found.map(({ textContent }) => textContent).join(" "));
      if (words.every((word) => said.includes(word))) for (const one of found) kept.add(one);
    }
  }
  for (const each of text.querySelectorAll(`:scope > *, ${PASSAGES}`)) {
    each.hidden = ![...kept].some((one) => each.contains(one));
  }
  for (const item of text.querySelectorAll("ol > li")) item.value = [...item.parentElement.children].indexOf(item) + 1;
  for (const each of kept) mark(each, words);
  return [...kept].filter((each) => each.matches(PASSAGES)).length;
}

function draw() {
  if (!rules) return;
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  text.replaceChildren(...rules.cloneNode(true).children);
  text.scrollTop = 0;
  const count = words.length && narrow(words);
  const found = count ? `${count} ${count === 1 ? "passage" : "passages"}` : "No rule has those words. Try fewer.";
  status.textContent = words.length ? found : "";
}

const goTo = (hash) => document.getElementById(PREFIX + hash.slice(1))?.scrollIntoView();

on("click", "a[data-rules]", async (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  link.closest("dialog.aside")?.close();
  drawer.show();
  // On a phone, the search box would bring up a keyboard over the rules.
  (link.hash || matchMedia("(pointer: coarse)").matches ? text : search).focus();
  if (link.hash) search.value = "";
  status.textContent = "Loading…";
  rules = pages.get(link.pathname) ?? (await fetched(link.pathname));
  if (!rules) status.textContent = "The rules can't be opened: the server can't be reached. Try again.";
  draw();
  goTo(link.hash);
});

on("click", "#rules a[href^='#']", (link, event) => {
  event.preventDefault();
  goTo(link.hash);
});
on("keydown", "#rules", (_, { key }) => key === "Escape" && drawer.close());
on("click", "[data-shows]", () => drawer.close());
search.addEventListener("input", draw);
