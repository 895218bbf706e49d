// Starts Pyodide and PyScript side by side, then hands the page to Python.
"use strict";
{
  const CDN = "https://cdn.jsdelivr.net/npm";
  const root = document.documentElement;
  const absolute = (path) => new URL(path, location.href).href;
  // An exported page describes its tuned runtime; a checkout's page has no such description.
  const build = JSON.parse(document.getElementById("build")?.textContent ?? "null");
  const renamed = build?.renamed ?? {};
  const folders = {};

  // Where a file of the checkout is found: under a hashed name in an export, and on the CDN for a
  // runtime that has not been fetched.
  tapis.locate = (path) => renamed[path] ?? path.replace(/^runtime\/\w+\//, (f) => folders[f] ?? f);

  async function findRuntime() {
    if (build) return build.version;
    const ask = (path, method) => fetch(path, { method, cache: "no-store" });
    const [{ dependencies, editor }, local] = await Promise.all([
      ask("package.json", "GET").then((response) => response.json()),
      ask("runtime/pyodide/pyodide.mjs", "HEAD"),
    ]);
    if (!local.ok) {
      folders["runtime/pyodide/"] = `${CDN}/pyodide@${dependencies.pyodide}/`;
      const pyscript = `${CDN}/@pyscript/core@${dependencies["@pyscript/core"]}`;
      folders["runtime/pyscript/"] = `${pyscript}/dist/`;
      renamed["runtime/licences/PyScript.txt"] = `${pyscript}/LICENSE`;
    }
    // CodeMirror's modules import each other by their packages' names.
    const place = ([name, file]) =>
      local.ok
        ? [name, `./runtime/editor/${name.replace("@", "").replace("/", "-")}.js`]
        : [name, `${CDN}/${name}@${dependencies[name]}/${file}`];
    if (tapis.workshop) {
      const textContent = JSON.stringify({ imports: Object.fromEntries(Object.entries(editor).map(place)) });
      document.head.append(Object.assign(document.createElement("script"), { type: "importmap", textContent }));
    }
    return dependencies.pyodide;
  }

  // The browser inflates a bundle while Python is still on its way. Python can too, more slowly.
  async function fetchBundle(url) {
    let { body } = await fetch(url);
    if (window.DecompressionStream) body = body.pipeThrough(new DecompressionStream("deflate"));
    const bytes = await new Response(body).arrayBuffer().catch((error) => {
      tapis.fail("cut", url.split("/").pop());
      throw error;
    });
    return new Uint8Array(bytes);
  }

  // A checkout's Python arrives while Pyodide does. It gives the code that will import it.
  async function fetchSources() {
    const importer = fetch("py/boot/tapis_sources.py").then((response) => response.text());
    [tapis.sources] = await Promise.all([tapis.downloads.module("js/sources.js"), tapis.parsed]);
    const scripts = [...document.querySelectorAll("script[type=py]")].map(({ text }) => text);
    await tapis.sources.fetchImports(scripts.join("\n").replace(/^\s+/gm, "")).catch((error) => {
      tapis.fail("download", error.message.split("/").pop());
      throw error;
    });
    return importer;
  }

  // PyScript loads MicroPython's plugins too, unless that one's configuration says no.
  function refusePlugins() {
    const names = "codemirror deprecations-manager donkey error py-editor py-game py-terminal";
    const textContent = JSON.stringify({ plugins: names.split(" ").map((name) => `!${name}`) });
    document.body.append(Object.assign(document.createElement("mpy-config"), { textContent, hidden: true }));
  }

  async function startPyodide() {
    // Where it can, Pyodide runs coroutines on a stack of their own, which only `run_sync` needs.
    // Chromium's heap sampler, which is on in some tabs, reads past that stack and crashes the tab.
    delete WebAssembly.Suspending;
    const wasm = absolute(tapis.locate("runtime/pyodide/pyodide.asm.wasm"));
    const options = { indexURL: new URL(".", wasm).href };
    compileAhead(wasm);
    if (build) {
      tapis.downloads.ahead(build.library);
      const bundles = Promise.all(build.bundles.map(fetchBundle));
      options.stdLibURL = absolute(build.library);
      options.lockFileContents = build.lock;
      options.fsInit = async (files) => {
        files.mkdirTree("/bundles");
        for (const [number, bytes] of (await bundles).entries()) {
          files.writeFile(`/bundles/${number}`, bytes, { canOwn: true });
        }
      };
    } else {
      const importer = fetchSources();
      options.fsInit = async (files, { sitePackages }) => {
        files.mkdirTree(sitePackages);
        files.writeFile(`${sitePackages}/sitecustomize.py`, await importer);
      };
    }
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
      tapis.downloads.module(tapis.locate("runtime/pyodide/pyodide.mjs")),
      tapis.downloads.module(tapis.locate("runtime/pyodide/pyodide.asm.mjs")),
    ]);
    const pyodide = await loadPyodide({ ...options, createPyodideModule });
    pyodide._api.on_fatal = () => tapis.fail("dead");
    return pyodide;
  }

  // Pyodide would compile its WebAssembly only once its script has loaded, and would only warn if
  // that failed. So the compiling starts here, and Pyodide is handed the result.
  function compileAhead(url) {
    const download = tapis.downloads.ahead(url);
    tapis.onWasm?.(download); // The workshop's sandbox starts from it too.
    const compiled = download.then(async (response) =>
      response.headers.get("Content-Type") === "application/wasm"
        ? WebAssembly.compileStreaming(response)
        : WebAssembly.compile(await response.arrayBuffer()),
    );
    compiled.catch(() => tapis.fail("cut", "pyodide.asm.wasm"));
    const usual = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (_, imports) => {
      WebAssembly.instantiateStreaming = usual;
      const module = await compiled;
      const instantiating = WebAssembly.instantiate(module, imports);
      instantiating.catch((reason) => crashed({ reason }));
      return { module, instance: await instantiating };
    };
  }

  // PyScript opens IndexedDB for a package cache that we do not use, and never starts where that is
  // blocked. Until our code runs, it gets an empty stand-in.
  function hideIndexedDB() {
    const real = Object.getOwnPropertyDescriptor(window, "indexedDB");
    const answer = (result) => {
      const request = {};
      queueMicrotask(() => request.onsuccess({ target: { result } }));
      return request;
    };
    const store = { getAllKeys: () => answer([]) };
    const database = { transaction: () => ({ objectStore: () => store }), close() {} };
    const restore = () =>
      real ? Object.defineProperty(window, "indexedDB", real) : delete window.indexedDB;
    if (real?.configurable === false) return;
    Object.defineProperty(window, "indexedDB", {
      configurable: true,
      value: { open: () => answer(database) },
    });
    addEventListener("py:ready", restore, { once: true, capture: true });
  }

  // The first press on a `data-early` element waits for Python instead of being lost.
  function holdFirstPress(event) {
    if (event.type === "keydown" && event.key !== "Enter" && event.key !== " ") return;
    if (root.dataset.state !== "loading" || document.querySelector("[data-pressed]")) return;
    event.target.closest("[data-early]")?.setAttribute("data-pressed", "");
  }

  // Python calls this once it has taken the page over; from then on it reports its own errors.
  tapis.started = () => {
    tapis.downloads.stop();
    removeEventListener("unhandledrejection", crashed);
    removeEventListener("py:done", scriptEnded, true);
  };

  // What can wait, waits for this: the page is ready, and has had time to paint.
  let settle;
  tapis.settled = new Promise((resolve) => (settle = resolve));

  // Python calls this once it answers clicks.
  tapis.ready = () => {
    if (root.dataset.state !== "loading") return;
    const pressed = document.querySelector("[data-pressed]");
    root.dataset.state = "ready";
    pressed?.removeAttribute("data-pressed");
    pressed?.click();
    setTimeout(settle, 100);
    if (!build) return;
    // Named any sooner, the manifest gives the browser work that slows start-up.
    const manifest = { rel: "manifest", href: "manifest.webmanifest" };
    document.head.append(Object.assign(document.createElement("link"), manifest));
    tapis.settled.then(() => tapis.keepOffline(build.later)).then(() => tapis.warmUp(build));
  };

  // Every script has ended, and none has taken the page over.
  let scriptsDone = 0;
  function scriptEnded() {
    const scripts = document.querySelectorAll("script[type=py]");
    if (++scriptsDone === scripts.length) tapis.fail("python", "import");
  }

  function crashed({ reason }) {
    if (/import|module/i.test(reason?.message)) tapis.fail("download", "PyScript");
    else tapis.fail("start", reason?.name ?? "PyScript");
  }

  async function start() {
    if (location.protocol === "file:") return tapis.fail("file");
    try {
      new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]));
    } catch {
      return tapis.fail("webassembly");
    }
    addEventListener("click", holdFirstPress);
    addEventListener("keydown", holdFirstPress);
    addEventListener("unhandledrejection", crashed);
    addEventListener("py:done", scriptEnded, true);
    tapis.pyodideVersion = await findRuntime().catch(() => tapis.fail("download", "package.json"));
    if (!tapis.pyodideVersion) return;
    tapis.downloads.watch(build?.sizes ?? {});
    hideIndexedDB();
    tapis.pyodide = startPyodide();
    await tapis.parsed; // PyScript looks for its script tag as soon as it is imported.
    refusePlugins();
    const pyscript = tapis.downloads.module(tapis.locate("runtime/pyscript/core.js"));
    await Promise.all([tapis.pyodide, pyscript]);
  }

  root.dataset.state ??= "loading";
  tapis.translate ??= () => {}; // For a page in one language, which has no language.js.
  start().catch((reason) => crashed({ reason }));
}
