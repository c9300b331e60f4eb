// Asks the browser for a push subscription, and hands it to the server in an ordinary form.
const form = document.getElementById("subscribe");
const install = document.getElementById("install");

function explain(obstacle) {
  for (const each of form.querySelectorAll("[data-obstacle]")) each.hidden = each.dataset.obstacle !== obstacle;
}

function whyNotHere() {
  if (!isSecureContext) return "insecure";
  if (navigator.serviceWorker && "PushManager" in window && "Notification" in window) return null;
  return navigator.standalone === false && navigator.maxTouchPoints ? "not-installed" : "unsupported";
}

function serverKey() {
  const binary = atob(form.dataset.key.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

/** A browser has one subscription for the site, which all its tables share. */
async function subscription() {
  await navigator.serviceWorker.register(form.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = serverKey();
  const present = await pushManager.getSubscription();
  if (present && `${new Uint8Array(present.options.applicationServerKey)}` !== `${applicationServerKey}`) {
    await present.unsubscribe();
  }
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

async function turnOn(button) {
  // Before anything else is awaited, because Safari asks only in answer to a tap.
  if ((await Notification.requestPermission()) !== "granted") return explain("denied");
  button.disabled = true;
  try {
    const { endpoint, keys } = (await subscription()).toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
    form.submit();
  } catch {
    explain("failed");
  }
  button.disabled = false;
}

async function offer() {
  const obstacle = whyNotHere();
  if (obstacle) return explain(obstacle);
  const button = document.getElementById("turn-on");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    turnOn(button);
  });
  button.hidden = false;
  if (!form.dataset.endpoint) return;
  const present = await (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
  if (present?.endpoint !== form.dataset.endpoint) explain("forgotten");
}

if (form) offer();

document.getElementById("home-screen").hidden = matchMedia("(display-mode: standalone)").matches;
addEventListener("beforeinstallprompt", (invitation) => {
  install.parentElement.hidden = false;
  install.onclick = () => {
    install.parentElement.hidden = true;
    invitation.prompt();
  };
});
