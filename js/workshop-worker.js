// Starts the Python that runs a pupil's code, from bytes, in a worker of the sandboxed frame.
// The rest is py/tapis/workshop/sandbox/. WebKit reads no Blob where there is no origin.
const MOST_MEMORY = 256 * 2 ** 20;
// A call or a game is interrupted after so much work, which is the same on every device, or else
// after so long. If it goes on even then, the page ends the worker.
const MOST_WORK = 250_000;
const PATIENCE_MS = 7000;
const SOURCES = "/home/pyodide/tapis/workshop/sandbox";
const START = `
import gc, sys
if bundles := sys.modules.get("tapis_bundles"):
    bundles.stand_alone("tapis.workshop.sandbox")
from tapis.workshop.sandbox.runner import Runner
del bundles
gc.freeze()
gc.enable()
`;
const tell = postMessage.bind(self);
const text = (bytes) => new TextDecoder().decode(bytes);
let giveLibrary;
const library = new Promise((resolve) => (giveLibrary = resolve)); // Python's whole standard one.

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
async function makeKit(files, lock) {
  // The name at the end keeps the whole address out of error traces.
  const address = (name) => {
    const code = `${text(files[name])}\n//# sourceURL=${name}`;
    return `data:text/javascript,${code.replace(/[%#\s]/g, encodeURIComponent)}`;
  };
  return {
    scripts: ["pyodide.mjs", "pyodide.asm.mjs"].map(address),
    module: await WebAssembly.compile(files["pyodide.asm.wasm"]),
    first: files["first.zip"], // An export starts on this and its precompiled bundles.
    lock: { ...lock, packages: {} },
  };
}

async function startPython({ scripts, module, first, lock }, options) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    scripts.map((address) => import(address)),
  );
  delete WebAssembly.Suspending; // As in loader.js.
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports),
  });
  const forbidden = fetch;
  self.fetch = async (url) => new Response(String(url).endsWith(".zip") ? (first ?? (await library)) : "");
  const settings = { createPyodideModule, indexURL: "file:///", lockFileContents: lock };
  const python = await loadPyodide({ ...settings, ...options });
  self.fetch = forbidden;
  return python;
}

async function prepare({ files, lock }) {
  if (!(await isApart())) return tell({ failed: "unsafe" });
  const kit = await makeKit(files, lock);
  files["pyodide.asm.wasm"].transfer?.(0); // An idle worker would never collect these 10 MB.
  const fsInit = async (system) => {
    for (const [ending, folder] of [[".bin", "/bundles"], [".py", SOURCES]]) {
      system.mkdirTree(folder);
      for (const name of Object.keys(files).filter((each) => each.endsWith(ending))) {
        system.writeFile(`${folder}/${name}`, new Uint8Array(files[name]), { canOwn: true });
      }
    }
  };
  const env = { PYTHONHASHSEED: "0" }; // A set of texts has one order, for teacher and pupil.
  const python = await startPython(kit, { _makeSnapshot: true, fsInit, env });
  python.runPython(START);
  const snapshot = python.makeMemorySnapshot();
  // Until the snapshot, Pyodide has a stand-in for `js`. This Python must be like its copies.
  python.registerJsModule("js", self);
  python.runPython("sys.modules.pop('js', None)");
  await serve(python);
  tell({ kit, snapshot }, [snapshot.buffer]);
}

async function copy({ kit, snapshot }) {
  await serve(await startPython(kit, { _loadSnapshot: snapshot }));
  tell({});
}

async function serve(python) {
  python.FS.writeFile("/whole_library.zip", new Uint8Array(await library), { canOwn: true });
  limitMemory();
  let [work, deadline] = [0, Infinity];
  let counts = true; // Whether work does. Time always does.
  const begin = (isCounted = counts) =>
    void ([counts, work, deadline] = [isCounted, 0, Date.now() + PATIENCE_MS]);
  const runner = python.globals.get("Runner")((print) => tell({ print }), begin);
  // Python reads this every few dozen turns of a loop or calls, and takes a 2 for Ctrl+C.
  python.setInterruptBuffer({
    get 0() {
      return (counts && ++work > MOST_WORK) || Date.now() > deadline ? (begin(), 2) : 0;
    },
    set 0(_) {},
  });
  onmessage = ({ data: request }) => {
    begin();
    try {
      tell({ reply: runner.answer(request) });
    } catch {
      tell({});
    }
  };
}

onmessage = ({ data }) => {
  if (data.library) return giveLibrary(data.library);
  (data.files ? prepare(data) : copy(data)).catch(() => tell({ failed: "start" }));
};
onmessageerror = () => tell({ failed: "start" });
