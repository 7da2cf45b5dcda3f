// Has the browser keep the page, so that it opens without the network.

import { setText } from "./dom.js";

/** Browsers allow that only on localhost and with HTTPS. */
export async function keepForOffline(): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  const first = workers.controller;
  const tell = (): void =>
    setText(
      "offline",
      first && workers.controller !== first
        ? "A new version has arrived. It starts when you reload."
        : "This page now works offline, and your browser can add it to the home screen.",
    );
  workers.oncontrollerchange = tell;
  // Without the network this fails, and the version that is kept goes on serving.
  await workers.register("service-worker.js").catch(() => {});
  await workers.ready;
  tell();
}
