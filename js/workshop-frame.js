// Runs in the workshop's sandboxed frame, which has no origin and no network. It keeps the workers
// where a pupil's code runs, and passes on nothing from them but text of a bounded length.
"use strict";
addEventListener("message", ({ data: { script, files, lock, isSmall }, ports: [page], source }) => {
  if (source !== parent) return;
  const LONGEST_REPLY = 2_000_000;
  const MOST_PRINTS = 20_000; // For one request. The runner stops well before that.
  const tell = (id, kind, text = "") => page.postMessage({ id, kind, text });
  let current = null;
  let lastOrder = 0;

  let giveLibrary;
  const library = new Promise((resolve) => (giveLibrary = resolve)); // It is the last to arrive.

  // A worker from a blob would be refused in a frame that has no origin.
  function start(message, handedOver = []) {
    return new Promise((resolve, reject) => {
      const address = `data:text/javascript,${encodeURIComponent(script)}`;
      const worker = new Worker(address, { type: "module" });
      worker.onerror = worker.onmessageerror = (event) => (event.preventDefault(), reject("start"));
      worker.onmessage = ({ data }) => (data.failed ? reject(data.failed) : resolve([worker, data]));
      worker.postMessage(message, handedOver);
      library.then((bytes) => worker.postMessage({ library: bytes }));
    });
  }

  // Python starts once. Every later worker is a copy of that one, from before any pupil's code.
  let spare = start({ files, lock }, Object.values(files));
  const image = spare.then(([, made]) => made);
  image.catch(() => {});
  spare.catch(() => {}).then(() => tell(0, "started"));

  async function renew(id) {
    try {
      const [worker] = await (spare ??= image.then((made) => start(made)));
      if (id !== lastOrder) return;
      current = worker;
      spare = isSmall ? null : image.then((made) => start(made)); // Quicker, for more memory.
      tell(id, "reply");
    } catch (cause) {
      tell(id, cause === "unsafe" ? "unsafe" : "start");
    }
  }

  function ask(id, request) {
    const worker = current;
    let [printed, prints] = ["", 0];
    const flush = () => printed && (tell(id, "print", printed), (printed = ""));
    const end = (kind, text) => {
      flush();
      worker.onmessage = null;
      if (kind === "crash") worker.terminate();
      tell(id, kind, text);
    };
    worker.onerror = (event) => event.preventDefault();
    worker.onmessage = ({ data }) => {
      const text = data?.print ?? data?.reply;
      const length = typeof text === "string" ? printed.length + text.length : Infinity;
      if (length > LONGEST_REPLY || ++prints > MOST_PRINTS) return end("crash");
      if (text === data.reply) return end("reply", text);
      if (!printed) setTimeout(flush, 50);
      printed += text;
    };
    worker.postMessage(request);
  }

  page.onmessage = ({ data: { id, order, request, library } }) => {
    if (library) return giveLibrary(library);
    lastOrder = id;
    if (order === "ask") return ask(id, request);
    current?.terminate();
    current = null;
    if (order === "renew") renew(id);
  };
});
