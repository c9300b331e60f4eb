// The form is sent from here so that the page can say how far the upload, and then the import, has come.
const page = document.getElementById("import-case");

function show(form, words, done, of) {
  const [status, bar] = form.querySelectorAll("[role=status], progress");
  if (status.textContent !== words) status.textContent = words;
  status.hidden = false;
  bar.hidden = !of;
  form.querySelector("button").disabled = Boolean(of);
  if (of) bar.value = done / of;
}

async function follow(form, request) {
  const working = () => request.readyState % XMLHttpRequest.DONE > 0;
  while (working()) {
    const step = await fetch("?progress")
      .then((answer) => answer.json())
      .catch(() => ({}));
    if (step.of && working()) show(form, `${step.doing}…`, step.done, step.of);
    await new Promise((resolve) => setTimeout(resolve, 700));
  }
}

page.addEventListener("change", ({ target }) => {
  const largest = Number(target.form.dataset.largest);
  const tooLarge = target.files[0]?.size > largest;
  target.setCustomValidity(tooLarge ? `That file is too large: the limit is ${largest / 2 ** 20} MB.` : "");
});

page.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => show(form, "Uploading…", loaded, total);
  request.upload.onload = () => {
    show(form, "Starting…", 0, 1);
    follow(form, request);
  };
  request.onloadend = () => {
    const answer = request.response?.getElementById(page.id);
    if (answer) {
      page.replaceChildren(...answer.children);
      page.querySelector("h1[tabindex], [type=file]").focus();
    } else {
      const what = request.status ? `The server answered ${request.status}` : "The connection was lost";
      show(form, `${what}. The import may still finish, so look in the library before you try again.`);
    }
  };
  request.open("POST", form.action);
  request.responseType = "document";
  request.send(new FormData(form));
  show(form, "Uploading…", 0, 1);
});
