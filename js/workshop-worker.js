// Starts the Python that runs a pupil's code, from bytes, in a worker of the sandboxed frame.
// The rest is py/tapis/workshop/runner.py. WebKit reads no Blob where there is no origin.
const MOST_MEMORY = 256 * 2 ** 20;
const PATIENCE_MS = 4000; // Then Python is interrupted. If it goes on, the page ends the worker.
const tell = postMessage.bind(self);
const text = (bytes) => new TextDecoder().decode(bytes);

async function isRefused(attempt) {
  try {
    await attempt();
    return false;
  } catch {
    return true;
  }
}

// No origin means none of the site's storage. And if the frame's policy has reached this worker, it
// forbids every request, even this one, which goes nowhere.
const isApart = async () =>
  self.origin === "null" &&
  (await isRefused(() => indexedDB.open("check"))) &&
  (await isRefused(() => fetch("data:,")));

// Refused more memory, Python raises MemoryError, long before the tab is in danger.
function limitMemory() {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * 2 ** 16 > MOST_MEMORY) throw new RangeError("memory");
    return grow.call(this, pages);
  };
}

// What every worker needs, made once: modules as addresses, and the WebAssembly compiled.
async function makeKit(files) {
  // The name at the end keeps the whole address out of error traces.
  const address = (name) => {
    const code = `${text(files[name])}\n//# sourceURL=${name}`;
    return `data:text/javascript,${code.replace(/[%#\s]/g, encodeURIComponent)}`;
  };
  return {
    scripts: ["pyodide.mjs", "pyodide.asm.mjs"].map(address),
    module: await WebAssembly.compile(files["pyodide.asm.wasm"]),
    library: files["python_stdlib.zip"],
    lock: { ...JSON.parse(text(files["pyodide-lock.json"])), packages: {} },
  };
}

async function startPython({ scripts, module, library, lock }, options) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    scripts.map((address) => import(address)),
  );
  delete WebAssembly.Suspending; // As in loader.js.
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const forbidden = fetch;
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? library : "");
  const settings = { createPyodideModule, indexURL: "file:///", lockFileContents: lock };
  const python = await loadPyodide({ ...settings, ...options });
  self.fetch = forbidden;
  return python;
}

async function prepare(files) {
  if (!(await isApart())) return tell({ failed: "unsafe" });
  const kit = await makeKit(files);
  const python = await startPython(kit, { _makeSnapshot: true });
  python.runPython(text(files["runner.py"]));
  tell({ kit, snapshot: python.makeMemorySnapshot() });
}

async function serve({ kit, snapshot }) {
  limitMemory();
  const python = await startPython(kit, { _loadSnapshot: snapshot });
  const runner = python.globals.get("Runner")((print) => tell({ print }));
  let deadline = Infinity;
  // Python reads this every few instructions, and takes a 2 for Ctrl+C.
  python.setInterruptBuffer({
    get 0() {
      return Date.now() > deadline ? ((deadline = Infinity), 2) : 0;
    },
    set 0(_) {},
  });
  onmessage = ({ data: request }) => {
    deadline = Date.now() + PATIENCE_MS;
    try {
      tell({ reply: runner.answer(request) });
    } catch {
      tell({});
    }
  };
  tell({});
}

onmessage = ({ data }) =>
  (data.files ? prepare(data.files) : serve(data)).catch(() => tell({ failed: "start" }));
onmessageerror = () => tell({ failed: "start" });
