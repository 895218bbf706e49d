// Chromium keeps a WebAssembly module's machine code for the next visit only once it has optimised
// enough of it, and our start-up is too short for that. So Python does a little more work, once,
// while the page is idle. docs/reference/performance.md gives the gain.
"use strict";
tapis.warmUp = async ({ release }) => {
  const [key, done] = ["tapis-vert.warmed", JSON.stringify({ version: 1, release })];
  try {
    if (!window.scheduler || localStorage.getItem(key) === done) return;
    // The code is kept beside the copy that it was last compiled from: make that the offline one.
    await WebAssembly.compileStreaming(fetch(tapis.locate("runtime/pyodide/pyodide.asm.wasm")));
    for (const _ of (await tapis.pyodide).pyimport("tapis_warm_up").steps()) {
      await scheduler.postTask(() => {}, { priority: "background" });
    }
    localStorage.setItem(key, done);
  } catch {
    // Without storage or the file, there is nothing to gain.
  }
};
