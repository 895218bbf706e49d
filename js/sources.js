// Fetches a checkout's Python, by following its imports. An export has bundles instead.
// Whatever is not foreseen here is fetched when Python asks for it, so a new module needs no listing.

// `python run.py tool list_modules` writes this line: whether each package's __init__.py has code.
const PACKAGES = {"tapis": false, "tapis.blackjack": false, "tapis.blackjack.daily": false, "tapis.blackjack.evening": false, "tapis.blackjack.odds": true, "tapis.blackjack.together": false, "tapis.blackjack.training": false, "tapis.decks": false, "tapis.decks.lists": false, "tapis.decks.old_lists": false, "tapis.host": false, "tapis.lessons": false, "tapis.memory": false, "tapis.players": false, "tapis.school": false, "tapis.school.python": false, "tapis.web": false, "tapis.web.blackjack": false, "tapis.web.blackjack.features": false, "tapis.web.blackjack.views": false, "tapis.web.cards": false, "tapis.web.chart": false, "tapis.web.decks": false, "tapis.web.decks.editor": false, "tapis.web.lesson": false, "tapis.web.lesson.features": false, "tapis.web.lesson.views": false, "tapis.web.memory": false, "tapis.web.memory.features": false, "tapis.web.memory.views": false, "tapis.web.people": false, "tapis.web.players": false, "tapis.web.players.features": false, "tapis.web.players.views": false, "tapis.web.sandbox": false, "tapis.web.teacher": false, "tapis.web.teacher.features": false, "tapis.web.teacher.views": false, "tapis.web.training": false, "tapis.web.training.features": false, "tapis.web.training.views": false, "tapis.web.workshop": false, "tapis.web.workshop.features": false, "tapis.web.workshop.views": false, "tapis.workshop": false, "tapis.workshop.checking": false, "tapis.workshop.keeping": false, "tapis.workshop.playing": false, "tapis.workshop.running": false, "tapis.workshop.sandbox": false};
const IMPORT = /^(?:import (tapis[\w.]*)|from (tapis[\w.]*) import (\([^)]*\)|.*))/gm;
const downloads = new Map();
const arrived = new Map();
const pathOf = (name, isPackage = name in PACKAGES) =>
  `py/${name.replaceAll(".", "/")}${isPackage ? "/__init__" : ""}.py`;
const isSource = (status, type) => status === 200 && !/html/.test(type); // Not a host's home page.

function importedBy(source) {
  return [...source.matchAll(IMPORT)].flatMap(([, whole, from, names]) => {
    if (PACKAGES[from] !== false) return whole ?? from;
    return (names.replace(/#.*| as \w+/g, "").match(/\w+/g) ?? []).map((name) => `${from}.${name}`);
  });
}

async function download(path) {
  try {
    // The files get edited, and their names hold no hash: no stored copy is trusted.
    const options = { cache: "no-store", signal: AbortSignal.timeout(30_000) };
    const response = await tapis.downloads.plainFetch(path, options);
    if (response.status >= 500) throw new Error(response.statusText);
    if (isSource(response.status, response.headers.get("Content-Type"))) {
      arrived.set(path, await response.text());
    }
  } catch {
    downloads.delete(path);
    throw new Error(path);
  }
}

// Fetches all that this code imports as it starts. A failure's message is the file's path.
export async function fetchImports(source, seen = new Set()) {
  const follow = async (name) => {
    if (!name || seen.has(name)) return;
    seen.add(name);
    await Promise.all([follow(name.replace(/\.?\w+$/, "")), PACKAGES[name] === false || fetchModule(name)]);
  };
  const fetchModule = async (name) => {
    const path = pathOf(name);
    if (!downloads.has(path)) downloads.set(path, download(path));
    await downloads.get(path);
    await fetchImports(arrived.get(path) ?? "", seen);
  };
  await Promise.all(importedBy(source).map(follow));
}

// A module's path and source, for py/boot/tapis_sources.py.
export function find(name) {
  if (PACKAGES[name] === false) return [pathOf(name), ""];
  if (arrived.has(pathOf(name))) return [pathOf(name), arrived.get(pathOf(name))];
  for (const path of [pathOf(name, false), pathOf(name, true)]) {
    const request = new XMLHttpRequest();
    request.open("GET", path, false);
    request.setRequestHeader("Cache-Control", "no-cache");
    request.send();
    if (isSource(request.status, request.getResponseHeader("Content-Type"))) {
      return [path, request.responseText];
    }
  }
}
