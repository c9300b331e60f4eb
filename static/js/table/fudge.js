// Real Fudge dice are typed as they fell: - 0 +. The server numbers their sides 1, 2 and 3.

const SIDES = { "-": 1, 0: 2, "+": 3 };
const POOLS = /(?:^|[^a-z\d])(\d*)\s*df/gi;
const MARKS = /[-+]1?|0|\d+|[^\s,;]/g;

const plain = (text) => text.normalize("NFKC").replace(/[−–]/g, "-");

/** The faces to send for a line, or null if a Fudge die is given as a number, which could mean either side. */
export function facesFor(line, typed) {
  const fudgeDice = [...plain(line).matchAll(POOLS)].reduce((sum, [, count]) => sum + Number(count || 1), 0);
  const marks = plain(typed).match(MARKS);
  if (!fudgeDice || !marks) return typed;
  if (marks.filter((mark) => mark[0] in SIDES).length < fudgeDice) return null;
  return marks.map((mark) => SIDES[mark[0]] ?? mark).join(" ");
}
