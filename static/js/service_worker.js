// Shows what the server pushes. It answers no request and keeps no page, so it can't show a stale table, or another's.
const within = (path) => new URL(path, self.registration.scope).href;
const WHEN = { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, at, table } = event.data.json();
  const shown = self.registration.showNotification(title, {
    // Only this device knows its time zone.
    body: at ? body.replace("{at}", new Date(at).toLocaleString([], WHEN)) : body,
    tag: table,
    renotify: true,
    icon: within("static/icons/192.png"),
    badge: within("static/icons/badge.png"),
    data: within(table),
  });
  event.waitUntil(shown);
});

async function goTo(table) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = windows.find(({ url }) => url.split(/[?#]/)[0] === table);
  return open ? open.focus() : self.clients.openWindow(table);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(goTo(event.notification.data));
});
