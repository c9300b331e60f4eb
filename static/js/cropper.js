// Cropping a picture to a square before it is sent. The page includes parts/cropper.html.
const cropper = document.getElementById("cropper");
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

/** Resolves to whether this browser can read the file. */
export async function startCropping(file) {
  picture = file && (await createImageBitmap(file).catch(() => null));
  cropper.hidden = !picture;
  for (const slider of [zoom, across, down]) slider.value = slider.defaultValue;
  if (picture) draw();
  return Boolean(picture);
}

/** The square as a file, or null if there is no picture. */
export function cropped() {
  if (!picture) return null;
  const bytes = Uint8Array.from(atob(canvas.toDataURL().split(",")[1]), (letter) => letter.charCodeAt());
  return new File([bytes], "portrait.png");
}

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
