// Installs the service worker, once the page has what it needs. Only an exported site has one.
"use strict";
window.tapis ??= {};
tapis.keepOffline = async () => {
  try {
    const registration = await navigator.serviceWorker.register("sw.js");
    registration.update().catch(() => {});
    if (!navigator.serviceWorker.controller) {
      await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    }
    navigator.serviceWorker.controller.postMessage("tidy");
  } catch {
    // No service worker here (plain http, a private window, no network): the site works without.
  }
};
