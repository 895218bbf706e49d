// What the workshop fetches and starts while its Python loads: the statement, the editor, and the
// sandbox. Python asks for each through `tapis.workshop`, and gets what is already under way.
"use strict";
{
  const POLICY =
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";
  const EDITOR = ["commands", "lang-python", "language", "state", "view"]; // See package.json.
  const SOURCES = ["errors.py", "recorder.py", "runner.py", "values.py"]; // For a checkout.
  const isSmall = navigator.deviceMemory <= 2; // In GB, where the browser tells.
  const PATIENCE_MS = 30_000;
  const build = JSON.parse(document.getElementById("build")?.textContent ?? "null");
  const plainFetch = fetch.bind(window); // The loader is about to count every fetch as its own.

  // Each wait is a turn of the main thread, which Python's start keeps busy: so they are few.
  async function bytesOf(path, progress) {
    const stalled = new AbortController();
    let timer;
    const wait = (ms) => (clearTimeout(timer), (timer = setTimeout(() => stalled.abort(), ms)));
    const cache = build || path.startsWith("runtime/") ? "default" : "no-cache"; // It gets edited.
    async function follow(response) {
      const reader = response.body.getReader();
      for (let part, size = 0; !(part = await reader.read()).done; wait(PATIENCE_MS)) {
        progress((size += part.value.length) / response.headers.get("Content-Length"));
      }
    }
    wait(10 * PATIENCE_MS); // It may share a slow line with Python.
    const response = await plainFetch(tapis.locate(path), { signal: stalled.signal, cache });
    if (!response.ok) throw new Error(path);
    if (progress) follow(response.clone()).catch(() => {});
    return response.arrayBuffer();
  }

  const textOf = async (path) => new TextDecoder().decode(await bytesOf(path));
  const gathered = async (entries) =>
    Object.fromEntries(await Promise.all(entries.map(async ([name, it]) => [name, await it])));

  async function statements() {
    const [markup, look] = ["parts/workshop-steps.html", "css/workshop-steps.css"].map(textOf);
    const [part, style] = ["template", "style"].map((name) => document.createElement(name));
    [part.innerHTML, style.textContent] = await Promise.all([markup, look, tapis.parsed]);
    tapis.translate(part.content);
    // What a link's fragment holds is for Python to find.
    const step = new URLSearchParams(location.search).get("step") ?? lastStep();
    const isSet = /^#(assignment|game)/.test(location.hash);
    if (!isSet) part.content.getElementById(`statement-${step}`)?.setAttribute("data-current", "");
    document.head.append(style);
    document.getElementById("lesson").prepend(part.content);
  }

  function lastStep() {
    try {
      const saved = JSON.parse(localStorage.getItem(tapis.keyOf("workshop")));
      return location.hash ? "" : (saved?.step ?? "memory-deck");
    } catch {
      return "";
    }
  }

  function editor() {
    return gathered(EDITOR.map((name) => [name.replace("lang-", ""), import(`@codemirror/${name}`)]));
  }

  // Its Python starts beside the page's. Only the whole library is more to download, so it comes
  // last, once the page has what it needs.
  async function sandbox() {
    const runtime = (name) => bytesOf(`runtime/pyodide/${name}`);
    const wanted = [
      ["pyodide.asm.wasm", wasm ?? runtime("pyodide.asm.wasm")],
      ...["pyodide.mjs", "pyodide.asm.mjs"].map((name) => [name, runtime(name)]),
      ...(build
        ? [["first.zip", build.library], ...build.bundles.map((path, n) => [`${n}.bin`, path])]
        : SOURCES.map((name) => [name, `py/tapis/workshop/sandbox/${name}`])
      ).map(([name, path]) => [name, bytesOf(path)]),
    ];
    wasm = null;
    const show = (share) =>
      share <= 1 && document.querySelector("#preparing progress")?.setAttribute("value", 0.9 * share);
    const arrived = gathered(wanted);
    const library = arrived.then(() => bytesOf("runtime/pyodide/python_stdlib.zip", show));
    library.catch(() => {});
    const frame = Object.assign(document.createElement("iframe"), { hidden: true });
    frame.setAttribute("sandbox", "allow-scripts");
    const opened = textOf("js/workshop-frame.js").then((script) => {
      const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
      frame.srcdoc = `${policy}<script>${script}<\/script>`;
      document.head.append(frame); // There may be no body yet.
      return new Promise((resolve) => (frame.onload = resolve));
    });
    try {
      const lock = build?.lock ?? textOf("runtime/pyodide/pyodide-lock.json").then(JSON.parse);
      const script = textOf("js/workshop-worker.js");
      const kit = await gathered(Object.entries({ files: arrived, script, lock, opened }));
      const { port1: port, port2 } = new MessageChannel();
      const message = { script: kit.script, files: kit.files, lock: kit.lock, isSmall };
      frame.contentWindow.postMessage(message, "*", [port2, ...Object.values(kit.files)]);
      port.postMessage({ library: await library }, [await library]);
      return { port, close: () => (port.close(), frame.remove()) };
    } catch (error) {
      opened.finally(() => frame.remove()).catch(() => {});
      throw error;
    }
  }

  const early = new Map();
  let wasm = null;
  tapis.workshop = {};
  for (const start of [sandbox, statements, editor]) {
    tapis.workshop[start.name] = () => {
      const result = early.get(start) ?? start();
      early.delete(start);
      return result;
    };
  }
  // The loader calls this as it starts to download Python's machine code.
  tapis.onWasm = (download) => {
    wasm = download.then((response) => response.clone().arrayBuffer());
    for (const start of [sandbox, statements, editor]) {
      early.set(start, start());
      early.get(start).catch(() => early.delete(start));
    }
  };
}
