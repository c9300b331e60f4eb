// Typing @ in the composer offers the people at the table, and their characters.
import { completeAlso } from "../library/completion.js";

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function namesLike(typed) {
  const start = fold(typed);
  const names = [...document.querySelectorAll("#names option")].map(({ value, label }) => ({
    name: value,
    kind: label,
  }));
  // Once a name is whole, Enter sends the line.
  if (names.some(({ name }) => fold(name) === start.trim())) return [];
  return names.filter(({ name }) => ` ${fold(name)}`.includes(` ${start}`));
}

completeAlso({
  boxes: "#message",
  label: "Mention",
  opened: /(?:^|[^\p{L}\p{N}/])@((?:[^@\s][^@\n]{0,59})?)$/u,
  closing: " ",
  afterMs: 0,
  find: namesLike,
});
