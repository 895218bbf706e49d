// The page's language. The menu has no Python, and a game's words show before Python has started.
// Markup is French; `data-en` holds an element's English text, `data-en-NAME` its attribute NAME's.
"use strict";
window.tapis ??= {};
{
  const key = () => tapis.keyOf?.("language") ?? "tapis-vert.language";
  const LANGUAGES = ["fr", "en"];
  const ATTRIBUTES = ["alt", "aria-label", "content", "lang", "placeholder", "title"];
  const root = document.documentElement;

  function translate(scope) {
    for (const name of ["", ...ATTRIBUTES]) {
      const suffix = name && `-${name}`;
      for (const element of scope.querySelectorAll(`[data-en${suffix}]`)) {
        if (!element.hasAttribute(`data-fr${suffix}`)) {
          const french = name ? element.getAttribute(name) : element.textContent;
          element.setAttribute(`data-fr${suffix}`, french);
        }
        const words = element.getAttribute(`data-${root.lang}${suffix}`);
        if (name) element.setAttribute(name, words);
        else element.textContent = words;
      }
    }
    for (const template of scope.querySelectorAll("template")) translate(template.content);
  }

  function show(language) {
    if (!LANGUAGES.includes(language) || language === root.lang) return;
    root.lang = language;
    translate(document);
    document.dispatchEvent(new Event("tapis:language"));
  }

  function remembered() {
    try {
      return JSON.parse(localStorage.getItem(key())).language;
    } catch {
      return null;
    }
  }

  function choose(language) {
    show(language);
    try {
      localStorage.setItem(key(), JSON.stringify({ version: 1, language }));
    } catch {
      // Without storage, the links between the pages carry the choice.
      for (const link of document.querySelectorAll("a[data-page], a[data-door]")) {
        const address = new URL(link.href);
        address.searchParams.set("lang", language);
        link.href = address;
      }
    }
  }

  tapis.translate = translate;
  const asked = new URLSearchParams(location.search).get("lang")?.trim().toLowerCase();
  if (LANGUAGES.includes(asked)) choose(asked);
  else show(remembered());
  document.addEventListener("prerenderingchange", () => show(remembered()));
  // A new player starts in the language that is on screen.
  document.addEventListener("tapis:player", () => choose(remembered() ?? root.lang));

  document.querySelector("[data-action=language]")?.addEventListener("click", () => {
    choose(root.lang === "fr" ? "en" : "fr");
    const address = new URL(location.href);
    if (address.searchParams.has("lang")) {
      address.searchParams.set("lang", root.lang);
      history.replaceState(history.state, "", address);
    }
  });
}
