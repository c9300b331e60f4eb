// A card's portrait is cropped before it is sent.
import { cropped, startCropping } from "../cropper.js";

const dialog = document.getElementById("portrait-dialog");

/** Resolves to the file to send, or to nothing if the GM thinks better of it. */
export async function asPortrait(file) {
  if (!(await startCropping(file))) return file;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((closed) => dialog.addEventListener("close", closed, { once: true }));
  if (dialog.returnValue === "whole") return file;
  return dialog.returnValue ? cropped() : null;
}
