// Cropping a portrait before it is sent. If this browser can't read the picture, the server takes its middle.
const cropper = document.getElementById("cropper");
const { form } = cropper;
const chooser = form.elements.file;
const canvas = cropper.querySelector("canvas");
const [zoom, across, down] = cropper.querySelectorAll("input");
let picture = null;

/** The square's side, and how far it can move each way, in the picture's pixels. */
function frame() {
  const side = Math.min(picture.width, picture.height) / zoom.value;
  return [side, picture.width - side, picture.height - side];
}

function draw() {
  const [side, spareX, spareY] = frame();
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.clearRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(picture, spareX * across.value, spareY * down.value, side, side, 0, 0, canvas.width, canvas.height);
}

chooser.addEventListener("change", async () => {
  picture = chooser.files[0] && (await createImageBitmap(chooser.files[0]).catch(() => null));
  cropper.hidden = !picture;
  if (picture) draw();
});

cropper.addEventListener("input", draw);

let held = null;
canvas.addEventListener("pointerdown", (event) => {
  canvas.setPointerCapture(event.pointerId);
  held = event;
});
canvas.addEventListener("pointermove", (event) => {
  if (!canvas.hasPointerCapture(event.pointerId)) return;
  const [side, spareX, spareY] = frame();
  const scale = side / canvas.clientWidth;
  if (spareX) across.value -= ((event.x - held.x) * scale) / spareX;
  if (spareY) down.value -= ((event.y - held.y) * scale) / spareY;
  held = event;
  draw();
});

form.addEventListener("formdata", ({ formData }) => {
  if (!picture) return;
  const bytes = Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), (letter) => letter.charCodeAt());
  formData.set("file", new File([bytes], "portrait.png"));
});
