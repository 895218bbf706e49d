// What the workshop fetches and starts while its Python loads: the statement, the editor, and the
// sandbox. Python asks for each through `tapis.workshop`, and gets what is already under way.
"use strict";
{
  const POLICY =
    "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";
  // Each module's file in PyScript, and its name there if that file exports it under a short one.
  const EDITOR = {
    core: ["codemirror-BDx3jn9j.js"],
    commands: ["codemirror_commands-JTJPAaAA.js"],
    python: ["codemirror_lang-python-r-dBg-Wd.js"],
    state: ["codemirror_state-DxSVIxgn.js"],
    language: ["codemirror_language-BeYrpeur.js", "x"],
    view: ["codemirror_view-BsXnWedx.js", "v"],
  };
  const PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"];
  const SOURCES = ["errors.py", "recorder.py", "runner.py", "values.py"]; // For a checkout.
  const PATIENCE_MS = 30_000;
  const build = JSON.parse(document.getElementById("build")?.textContent ?? "null");
  const plainFetch = fetch.bind(window); // The loader is about to count every fetch as its own.

  async function bytesOf(path, progress) {
    const stalled = new AbortController();
    let timer;
    const wait = () => (clearTimeout(timer), (timer = setTimeout(() => stalled.abort(), PATIENCE_MS)));
    const cache = build || path.startsWith("runtime/") ? "default" : "no-cache"; // It gets edited.
    try {
      wait();
      const response = await plainFetch(tapis.locate(path), { signal: stalled.signal, cache });
      if (!response.ok) throw new Error(path);
      const [reader, parts] = [response.body.getReader(), []];
      for (let part, size = 0; !(part = await reader.read()).done; wait()) {
        parts.push(part.value);
        progress?.((size += part.value.length) / response.headers.get("Content-Length"));
      }
      return await new Blob(parts).arrayBuffer();
    } finally {
      clearTimeout(timer);
    }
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
    const load = async (file, name) => {
      const module = await import(new URL(tapis.locate(`runtime/pyscript/${file}`), location.href));
      return name ? module[name] : module;
    };
    return gathered(Object.entries(EDITOR).map(([name, place]) => [name, load(...place)]));
  }

  // The page's own downloads come first: most of these then come from the browser's cache.
  async function sandbox() {
    await Promise.all([tapis.compiled, tapis.parsed]);
    const bar = document.querySelector("#preparing progress");
    const show = (share) => (share < 1 ? (bar.value = share) : bar.removeAttribute("value"));
    const ours = build
      ? [["first.zip", build.library], ...build.bundles.map((path, n) => [`${n}.bin`, path])]
      : SOURCES.map((name) => [name, `py/tapis/workshop/sandbox/${name}`]);
    const theirs = [...PYODIDE, "pyodide-lock.json"].map((name) => [name, `runtime/pyodide/${name}`]);
    const wanted = [...ours, ...theirs].map(([name, path]) => [
      name,
      bytesOf(path, name === "python_stdlib.zip" ? show : null),
    ]);
    const frame = document.getElementById("sandbox").content.firstElementChild.cloneNode();
    const opened = textOf("js/workshop-frame.js").then((script) => {
      frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${script}<\/script>`;
      document.body.append(frame);
      return new Promise((resolve) => (frame.onload = resolve));
    });
    try {
      const [files, script] = await Promise.all([gathered(wanted), textOf("js/workshop-worker.js"), opened]);
      const { port1: port, port2 } = new MessageChannel();
      frame.contentWindow.postMessage({ script, files }, "*", [port2, ...Object.values(files)]);
      return { port, close: () => (port.close(), frame.remove()) };
    } catch (error) {
      opened.finally(() => frame.remove()).catch(() => {});
      throw error;
    }
  }

  // A checkout knows where its runtime is only later, so there Python starts the last two.
  tapis.workshop = {};
  for (const start of [statements, editor, sandbox]) {
    let early = null;
    if (build || start === statements) (early = tapis.parsed.then(start)).catch(() => (early = null));
    tapis.workshop[start.name] = () => {
      const result = early ?? start();
      early = null;
      return result;
    };
  }
}
