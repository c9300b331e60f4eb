// A character's portrait. If this browser can't read the picture, the server takes its middle.
import { cropped, startCropping } from "./cropper.js";

const form = document.querySelector("#portrait-dialog form");

form.elements.file.addEventListener("change", ({ target }) => startCropping(target.files[0]));
form.addEventListener("formdata", ({ formData }) => {
  const square = cropped();
  if (square) formData.set("file", square);
});
