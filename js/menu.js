// Gets the games ready while the menu is read, unless the visitor wants to save data.
"use strict";
{
  const games = [...document.querySelectorAll("a[data-page]")].map((link) => link.href);
  // An exported menu lists the files that the games start with.
  const files = JSON.parse(document.getElementById("build")?.textContent ?? "{}").files ?? [];
  const add = (tag, properties) =>
    document.head.append(Object.assign(document.createElement(tag), properties));

  async function prepare() {
    // Both games share the runtime. Fetching it first, once, keeps them from each downloading it.
    const prefetch = (url) => fetch(url, { priority: "low" }).then((response) => response.blob());
    await Promise.allSettled([...games, ...files].map(prefetch));
    if (HTMLScriptElement.supports?.("speculationrules")) {
      const rules = { prerender: [{ source: "list", urls: games }] };
      add("script", { type: "speculationrules", textContent: JSON.stringify(rules) });
    }
    tapis.keepOffline?.();
  }

  if (location.protocol !== "file:" && !navigator.connection?.saveData) {
    addEventListener("load", prepare);
  }
}
