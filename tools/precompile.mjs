// Runs py/boot/precompile.py in the pinned Pyodide. The job comes on standard input, as JSON.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";
import library from "../node_modules/@pyscript/core/src/stdlib/pyscript.js";

let input = "";
for await (const text of process.stdin.setEncoding("utf8")) input += text;
const job = JSON.parse(input);
for (const [name, source] of Object.entries(library.pyscript)) job.sources[`pyscript/${name}`] = source;

// A fixed hash seed makes builds repeatable; without column numbers, bytecode is smaller.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
job.at_start = (await pyodide.runPythonAsync("import sys; list(sys.modules)")).toJs();
pyodide.runPython(readFileSync(new URL("../py/boot/precompile.py", import.meta.url), "utf8"));
process.stdout.write(pyodide.globals.get("build")(JSON.stringify(job)));
