// The tools of a text: links, pictures, pasted tables and a preview.
import { on } from "../site.js";
import { askForJson, library, UPLOAD_PATIENCE_MS } from "./asking.js";
import { type } from "./completion.js";
import { asPortrait } from "./portraits.js";
import { editor, say } from "./saving.js";

const boxOf = (tool) => tool.closest(".field").querySelector("textarea");
const isPicture = (file) => file.type.startsWith("image/");

function formOf(fields) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  return body;
}

/** The image's id, or else says why not. */
async function upload(file) {
  const { upload: address, largestUpload } = editor().dataset;
  if (file.size > largestUpload) return say(`That image is too large: the limit is ${largestUpload / 2 ** 20} MB.`);
  say(`Sending ${file.name}…`);
  const answer = await askForJson(address, { body: formOf({ file }), patience: UPLOAD_PATIENCE_MS });
  return answer?.image ?? say(answer?.detail ?? `${file.name} has not reached the server. Try again.`);
}

async function illustrate(box, files) {
  for (const file of files) {
    const image = await upload(file);
    if (!image) return;
    box.selectionStart = box.selectionEnd;
    type(box, `\n![${file.name.replace(/\.\w+$|[[\]\\]/g, "")}](image:${image})\n`);
  }
}

function setCover(image) {
  const field = editor().elements.image;
  field.value = image;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function showCover() {
  const [cover, image] = [document.querySelector("[data-cover]"), editor()?.elements.image?.value];
  if (!cover) return;
  cover.hidden = !image;
  const picture = cover.querySelector("img");
  if (image && !picture.src.includes(image)) picture.src = `${cover.dataset.cover}${image}/`;
}

/** Cells from a spreadsheet, as a Markdown table. Null for any other text. */
function asTable(text) {
  const rows = text
    .replace(/\s+$/, "")
    .split(/\r?\n/)
    .map((line) => line.split("\t"));
  if (rows.length < 2 || rows[0].length < 2 || rows.some((row) => row.length > rows[0].length)) return null;
  if (rows.filter((row) => row.length > 1 && row[0]).length < rows.length / 2) return null; // An indented list.
  const lines = rows.map((row) => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`);
  return `\n${[lines[0], `|${" --- |".repeat(rows[0].length)}`, ...lines.slice(1)].join("\n")}\n`;
}

function takePictures(box, event, { files }) {
  const pictures = [...files].filter(isPicture);
  if (!pictures.length || !editor().dataset.upload) return;
  event.preventDefault();
  illustrate(box, pictures);
}

on("drop", "#prop-editor [data-completes]", (box, event) => takePictures(box, event, event.dataTransfer));
on("paste", "#prop-editor [data-completes]", (box, event) => {
  const text = event.clipboardData.getData("text/plain");
  // A spreadsheet offers a picture of its cells too.
  if (!text) return takePictures(box, event, event.clipboardData);
  // A random table's rows may have no heading, so the server reads those.
  const table = !(box.name === "text" && box.form.elements.kind?.value === "table") && asTable(text);
  if (!table) return;
  event.preventDefault();
  type(box, table);
});

function showPreview(field, shown) {
  field.querySelector("textarea").hidden = shown;
  field.querySelector(".preview").hidden = !shown;
  field.querySelector("[data-previews]").setAttribute("aria-pressed", shown);
}

on("click", "[data-previews]", async (button) => {
  const [field, box] = [button.closest(".field"), boxOf(button)];
  if (box.hidden) return showPreview(field, false);
  const kind = (box.name === "text" && box.form.elements.kind?.value) || "";
  const answer = await askForJson(`${library}preview/`, { body: formOf({ text: box.value, kind }) });
  if (answer?.html === undefined) return say(answer?.detail ?? "No preview: the server can't be reached.");
  field.querySelector(".preview").innerHTML = answer.html;
  showPreview(field, true);
});

on("click", "[data-links]", (button) => {
  const box = boxOf(button);
  showPreview(button.closest(".field"), false);
  type(box, `[[${box.value.slice(box.selectionStart, box.selectionEnd)}`);
});

on("click", "[data-illustrates]", (button) => {
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: "image/*", multiple: true });
  chooser.addEventListener("change", () => illustrate(boxOf(button), chooser.files));
  showPreview(button.closest(".field"), false);
  chooser.click();
});

// At once, so that a draft can keep its id.
on("change", "#prop-editor [name=file]", async (input) => {
  const [chosen] = input.files;
  input.value = "";
  const file = chosen && input.form.elements.kind?.value === "card" ? await asPortrait(chosen) : chosen;
  const image = file && (await upload(file));
  if (image) setCover(image);
});
on("click", "[data-uncovers]", () => setCover(""));
on("settled", "#prop-editor", showCover);
showCover();
