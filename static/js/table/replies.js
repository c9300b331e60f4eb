// Who a reply is for by default, and keeping quotes as their originals now stand.
import { seat } from "./seat.js";

const LONGEST_QUOTE = 200;

export function mayBeAnswered(entry) {
  const { kind, circle } = entry.dataset;
  return kind === "say" ? Boolean(entry.querySelector("[data-source]")) : kind === "roll" || !circle;
}

/** As a value of the audience menu: those who could read the original. Nothing for one that all could. */
export function audienceOf({ dataset: { circle = "", from } }) {
  const [audience, ...to] = circle.split(" ");
  if (!audience || audience === "self") return audience && "audience=self";
  if (audience === "blind" || (audience === "gm" && from === seat)) return "audience=gm";
  const others = [...new Set([from, ...to])].filter((each) => each !== seat);
  return others.map((each) => `to[]=${each}`).join("&") || "audience=self";
}

export function wordsOf(entry) {
  const said = entry.dataset.kind === "say" && entry.querySelector(":scope > :is(.markdown, .hint)").textContent;
  return (said || entry.dataset.sentence).trim().slice(0, LONGEST_QUOTE);
}

/** The original may be too old to be on the page, so this reads the frame. */
export function requote(amended) {
  for (const { id, html } of amended) {
    const quotes = document.querySelectorAll(`[data-quotes="${id}"] q`);
    if (!quotes.length) continue;
    const original = Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;
    if (original.dataset.kind === "say") for (const quote of quotes) quote.textContent = wordsOf(original);
  }
}
