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

async function startPython(files, options) {
  // The name at the end keeps the whole address out of error traces.
  const module = (name) => {
    const code = `${text(files[name])}\n//# sourceURL=${name}`;
    return import(`data:text/javascript,${code.replace(/[%#\s]/g, encodeURIComponent)}`);
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(module),
  );
  delete WebAssembly.Suspending; // As in loader.js.
  const forbidden = fetch;
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files[String(url).split("/").pop()], { headers });
  const python = await loadPyodide({
    ...options,
    createPyodideModule,
    indexURL: "file:///",
    lockFileContents: text(files["pyodide-lock.json"]),
  });
  self.fetch = forbidden;
  return python;
}

async function makeSnapshot(files) {
  if (!(await isApart())) return tell({ failed: "unsafe" });
  const python = await startPython(files, { _makeSnapshot: true });
  python.runPython(text(files["runner.py"]));
  tell({ snapshot: python.makeMemorySnapshot() });
}

async function serve(files, snapshot) {
  limitMemory();
  const python = await startPython(files, { _loadSnapshot: snapshot });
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

onmessage = ({ data: { files, snapshot } }) =>
  (snapshot ? serve(files, snapshot) : makeSnapshot(files)).catch(() => tell({ failed: "start" }));
