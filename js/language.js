// The page's language. The menu has no Python, and a game's words show before Python has started.
// Markup is French; `data-en` holds an element's English text, `data-en-NAME` its attribute NAME's.
// Any other language is downloaded once it is chosen, and shows the English for what it lacks.
"use strict";
window.tapis ??= {};
{
  // `python run.py tool translations` writes this list from the files in locales/.
  const TRANSLATED = {
    "ar": {"name": "العربية", "dir": "rtl", "offer": "اعرض هذا الموقع بالعربية", "decline": "لا، شكرًا"},
    "es": {"name": "Español", "dir": "ltr", "offer": "Ver este sitio en español", "decline": "No, gracias"},
  };
  const LANGUAGES = {
    fr: { name: "Français", dir: "ltr" },
    en: { name: "English", dir: "ltr", offer: "See this site in English", decline: "No thanks" },
    ...TRANSLATED,
  };
  const ATTRIBUTES = ["alt", "aria-label", "content", "lang", "placeholder", "title"];
  const BLOCKS = "p, li, h3, th, td, span";
  const BLANK_MS = 3000; // How long the page stays blank for its language. Then English stands in.
  const PATIENCE_MS = 15_000;
  const key = () => tapis.keyOf?.("language") ?? "tapis-vert.language";
  const root = document.documentElement;
  const catalogues = {};
  let wanted = (root.lang ||= "fr");

  function translation(french, english) {
    const sentences = catalogues[root.lang]?.sentences ?? {};
    const name = [`${french}\x04${english}`, english].find((n) => Object.hasOwn(sentences, n));
    return typeof sentences[name] === "string" ? sentences[name] : null;
  }

  const inLanguage = (french, english) =>
    root.lang === "fr" ? french : (translation(french, english) ?? english);

  function translate(scope) {
    for (const name of ["", ...ATTRIBUTES]) {
      const suffix = name && `-${name}`;
      for (const element of scope.querySelectorAll(`[data-en${suffix}]`)) {
        if (!element.hasAttribute(`data-fr${suffix}`)) {
          const french = name ? element.getAttribute(name) : element.textContent;
          element.setAttribute(`data-fr${suffix}`, french);
        }
        const both = ["fr", "en"].map((code) => element.getAttribute(`data-${code}${suffix}`));
        if (name) element.setAttribute(name, inLanguage(...both));
        else element.textContent = inLanguage(...both);
      }
    }
    if (Object.keys(catalogues).length) translateBlocks(scope);
    for (const template of scope.querySelectorAll("template")) translate(template.content);
  }

  // Long texts are written out in both languages. A translation takes the English one's place,
  // as plain text in which `this` is code and **this** is bold.
  function translateBlocks(scope) {
    const markOf = (node) => ({ CODE: "`", B: "**" })[node.nodeName] ?? "";
    const flat = (node) => markOf(node) + node.textContent + markOf(node);
    const inline = (piece, place) => {
      if (place % 2 === 0) return piece;
      const [name, size] = piece[0] === "`" ? ["code", 1] : ["b", 2];
      return Object.assign(document.createElement(name), { textContent: piece.slice(size, -size) });
    };
    const blocks = `.bilingual :is(${BLOCKS}):is([lang=en], div[lang=en] *, [data-block])`;
    for (const block of scope.querySelectorAll(blocks)) {
      const english = (block.dataset.block ??= [...block.childNodes].map(flat).join(""));
      const words = translation("", english);
      block.replaceChildren(...(words ?? english).split(/(`.+?`|\*\*.+?\*\*)/).map(inline));
      block.lang = words ? root.lang : "en";
    }
  }

  async function download(code) {
    const get = tapis.downloads?.plainFetch ?? fetch;
    try {
      const signal = AbortSignal.timeout(PATIENCE_MS);
      const source = await (await get(`locales/${code}.json`, { signal })).text();
      const { sentences } = JSON.parse(source);
      if (sentences) catalogues[code] = { sentences, source };
    } catch {
      // `show` says so.
    }
  }

  function draw(code) {
    if (code === root.lang) return;
    Object.assign(root, { lang: code, dir: LANGUAGES[code].dir });
    translate(document);
    document.dispatchEvent(new Event("tapis:language"));
  }

  function show(code) {
    if (!code) return;
    wanted = code;
    document.getElementById("language-line")?.remove();
    if (!(code in TRANSLATED) || catalogues[code]) return draw(code);
    tapis.translating = download(code).then(() => {
      if (wanted !== code) return;
      draw(catalogues[code] ? code : "en");
      if (!catalogues[code]) parsed.then(() => tellMissing(code));
    });
  }

  function hideUntilTranslated() {
    if (wanted === "fr") return;
    root.style.visibility = "hidden";
    const slow = new Promise((resolve) => setTimeout(resolve, BLANK_MS));
    Promise.all([parsed, Promise.race([tapis.translating, slow])]).then(() => {
      if (root.lang === "fr" && wanted !== "fr") draw("en");
      root.style.visibility = "";
    });
  }

  // One line above the rail, with what to do about it and a button that closes it.
  function addLine(code, words, act, closing, close) {
    const make = (name, properties) => Object.assign(document.createElement(name), properties);
    const line = make("aside", { id: "language-line", lang: code, dir: LANGUAGES[code].dir });
    const cross = make("button", { className: "icon", title: closing, onclick: close });
    cross.dataset.icon = "close";
    line.setAttribute("aria-label", LANGUAGES[code].name);
    line.append(make("button", { textContent: words, onclick: act }), cross);
    document.getElementById(line.id)?.remove();
    document.body.prepend(line);
  }

  function tellMissing(code) {
    const words = `${LANGUAGES[code].name} could not be downloaded. Try again`;
    addLine("en", words, () => show(code), "Close", () => choose("en"));
  }

  function offer(code) {
    const { offer, decline } = LANGUAGES[code];
    addLine(code, offer, () => choose(code), decline, () => choose(root.lang));
  }

  // A browser or a link may say es-MX, or pt for pt-BR.
  function known(tag) {
    const asked = String(tag).trim().toLowerCase().replaceAll("_", "-");
    const codes = Object.keys(LANGUAGES);
    const same = (code) => code.split("-")[0] === asked.split("-")[0];
    return codes.find((code) => code.toLowerCase() === asked) ?? codes.find(same);
  }

  function remembered() {
    try {
      return known(JSON.parse(localStorage.getItem(key())).language);
    } catch {
      return undefined;
    }
  }

  function choose(code) {
    show(code);
    try {
      localStorage.setItem(key(), JSON.stringify({ version: 1, language: code }));
    } catch {
      parsed.then(() => carry(code));
    }
    const address = new URL(location.href);
    const named = known(address.searchParams.get("lang"));
    if (named && named !== code) {
      address.searchParams.set("lang", code);
      history.replaceState(history.state, "", address);
    }
  }

  // Without storage, the links between the pages carry the choice.
  function carry(code) {
    for (const link of document.querySelectorAll("a[data-page], a[data-door]")) {
      const address = new URL(link.href);
      address.searchParams.set("lang", code);
      link.href = address;
    }
  }

  function addMenus() {
    const toggle = document.querySelector("[data-action=language]");
    toggle?.addEventListener("click", () => choose(root.lang === "fr" ? "en" : "fr"));
    const names = Object.entries(LANGUAGES);
    if (names.length === 2) return;
    const row = document.getElementById("languages");
    for (const [code, { name }] of row ? names : []) {
      const button = Object.assign(document.createElement("button"), { lang: code, textContent: name });
      button.dataset.language = code;
      button.onclick = () => choose(code);
      row.append(button);
    }
    if (toggle?.hasAttribute("data-globe")) {
      toggle.insertAdjacentHTML("beforebegin", '<span id="language-menu" class="icon" data-icon="globe"><select aria-label="Langue" data-en-aria-label="Language"></select></span>');
      toggle.hidden = true; // The globe has its two languages, and the others.
    }
    const select = document.querySelector("#language-menu select");
    select?.append(...names.map(([code, { name }]) => Object.assign(new Option(name, code), { lang: code })));
    select?.addEventListener("change", () => choose(select.value));
    const mark = () => {
      if (select) select.value = root.lang;
      for (const button of row?.children ?? []) button.setAttribute("aria-pressed", button.lang === root.lang);
    };
    document.addEventListener("tapis:language", mark);
    mark();
  }

  Object.assign(tapis, { translate, inLanguage, knownLanguage: known });
  tapis.catalogue = () => catalogues[root.lang]?.source;
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const asked = known(new URLSearchParams(location.search).get("lang"));
  const first = asked ?? remembered();
  if (asked) choose(asked);
  else show(first);
  hideUntilTranslated();
  parsed.then(() => {
    addMenus();
    if (root.lang !== "fr") translate(document);
    // English is always one press away, so only the menu offers it.
    const preferred = navigator.languages.map(known).find(Boolean);
    const isWorthIt = preferred in TRANSLATED || (preferred === "en" && document.getElementById("languages"));
    if (!first && isWorthIt) offer(preferred);
  });
  document.addEventListener("prerenderingchange", () => {
    show(remembered());
    hideUntilTranslated();
  });
  // A new player starts in the language that is on screen.
  document.addEventListener("tapis:player", () => choose(remembered() ?? wanted));
}
