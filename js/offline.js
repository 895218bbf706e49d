// Installs the service worker, once the page has what it needs. Only an exported site has one.
"use strict";
window.tapis ??= {};
tapis.keepLanguage = () =>
  tapis.catalogue?.() &&
  navigator.serviceWorker.controller.postMessage({ keep: `locales/${document.documentElement.lang}` });
tapis.keepOffline = async (part) => {
  try {
    const registration = await navigator.serviceWorker.register("sw.js");
    registration.update().catch(() => {});
    if (!navigator.serviceWorker.controller) {
      await new Promise((end) => navigator.serviceWorker.addEventListener("controllerchange", end));
    }
    navigator.serviceWorker.controller.postMessage({ keep: part });
    tapis.keepLanguage();
    document.addEventListener("tapis:language", tapis.keepLanguage);
  } catch {
    // No service worker here (plain http, a private window, no network): the site works without.
  }
};
