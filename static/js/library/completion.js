// Typing [[ in a box marked `data-completes` offers what its writer can link to. Other marks can be added.
import { on } from "../site.js";
import { askForJson, library } from "./asking.js";

const BOXES = "textarea[data-completes]";
const marks = [
  {
    boxes: BOXES,
    label: "Link to",
    opened: /\[\[([^[\]|\n]{0,100})$/,
    closing: "]]",
    afterMs: 80,
    find: async (q) => (await askForJson(`${library}completions/?${new URLSearchParams({ q })}`))?.completions,
  },
];
export const completeAlso = (mark) => marks.push(mark);

const list = Object.assign(document.createElement("ul"), { id: "completions", hidden: true });
list.setAttribute("role", "listbox");
document.body.append(list);
let box = null;
let timer;

const beforeCaret = (field) => field.value.slice(Math.max(0, field.selectionEnd - 102), field.selectionEnd);
const markIn = (field) => marks.find(({ boxes, opened }) => field.matches(boxes) && opened.test(beforeCaret(field)));
const typedIn = (field) => markIn(field)?.opened.exec(beforeCaret(field))[1];
const chosen = () => list.querySelector("[aria-selected=true]");

/** Replaces the selection as typing would, so that it can be undone. */
export function type(field, text) {
  field.focus();
  if (document.execCommand("insertText", false, text)) return;
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function close() {
  clearTimeout(timer);
  list.hidden = true;
  box?.removeAttribute("aria-activedescendant");
  box?.removeAttribute("aria-controls");
}

function choose(option) {
  for (const each of list.children) each.setAttribute("aria-selected", each === option);
  box.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

function accept(option) {
  const [typed, end] = [typedIn(box), box.selectionEnd];
  if (typed !== undefined) {
    const { closing } = markIn(box);
    box.setSelectionRange(end - typed.length, box.value.startsWith(closing, end) ? end + closing.length : end);
    type(box, option.dataset.name + closing);
  }
  close();
}

/** A textarea won't say where its caret is, but a copy of it will. */
function caretOf(field) {
  const [copy, mark, style] = [document.createElement("div"), document.createElement("span"), getComputedStyle(field)];
  for (const name of ["fontFamily", "fontSize", "lineHeight", "padding"]) copy.style[name] = style[name];
  Object.assign(copy.style, { position: "fixed", whiteSpace: "pre-wrap", width: `${field.clientWidth}px` });
  mark.textContent = ".";
  copy.append(field.value.slice(0, field.selectionEnd), mark);
  document.body.append(copy);
  const { left, top } = field.getBoundingClientRect();
  const caret = { x: left + mark.offsetLeft, y: top + mark.offsetTop - field.scrollTop, height: mark.offsetHeight };
  copy.remove();
  return caret;
}

function place() {
  const { x, y, height } = caretOf(box);
  const [above, below] = [y - visualViewport.offsetTop, visualViewport.offsetTop + visualViewport.height - y - height];
  list.style.maxHeight = `${Math.min(320, Math.max(above, below) - 12)}px`;
  list.style.left = `${Math.max(8, Math.min(x, document.documentElement.clientWidth - list.offsetWidth - 8))}px`;
  list.style.top = `${below > list.offsetHeight + 8 ? y + height + 4 : y - list.offsetHeight - 4}px`;
}

function optionOf({ name, kind }, index) {
  const option = Object.assign(document.createElement("li"), { id: `completion-${index}` });
  option.setAttribute("role", "option");
  option.dataset.name = name;
  option.append(name, Object.assign(document.createElement("span"), { className: "label", textContent: kind }));
  return option;
}

async function offer(field, typed, { find, label }) {
  const found = await find(typed);
  if (field !== document.activeElement || typed !== typedIn(field)) return;
  if (!found?.length) return close();
  list.replaceChildren(...found.map(optionOf));
  list.setAttribute("aria-label", label);
  list.hidden = false;
  field.setAttribute("aria-controls", list.id);
  place();
  choose(list.firstChild);
}

on("input", BOXES, (field) => {
  const typed = typedIn(field);
  if (typed === undefined) return close();
  box = field;
  clearTimeout(timer);
  const mark = markIn(field);
  timer = setTimeout(offer, mark.afterMs, field, typed, mark);
});

// Before the box's own keys: Enter would send a message, and Escape would close the drawer.
addEventListener(
  "keydown",
  (event) => {
    if (list.hidden || event.target !== box || event.isComposing || event.keyCode === 229) return;
    if (typedIn(box) === undefined) return close();
    if (event.key === "ArrowDown") choose(chosen().nextSibling ?? list.firstChild);
    else if (event.key === "ArrowUp") choose(chosen().previousSibling ?? list.lastChild);
    else if (event.key === "Enter" || event.key === "Tab") accept(chosen());
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

// The box keeps the focus, and so a phone keeps its keyboard.
list.addEventListener("mousedown", (event) => event.preventDefault());
on("click", "#completions li", accept);
on("click", BOXES, close);
on("focusout", BOXES, close);
addEventListener("scroll", ({ target }) => list.hidden || target === list || place(), { capture: true });
