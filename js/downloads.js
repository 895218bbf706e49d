// Watches the downloads of start-up. Left alone, Pyodide waits for ever on one that went wrong.
"use strict";
{
  const PATIENCE_S = 15;
  const plainFetch = window.fetch.bind(window);
  const nameOf = (url) => new URL(url, location.href).pathname.split("/").pop();
  const requests = new Map();
  const addresses = new Map();
  let sizes = {};
  let received = 0;
  let quietSeconds = 0;
  let watchdog;

  function progress(bytes) {
    quietSeconds = 0;
    tapis.recover();
    const total = Object.values(sizes).reduce((sum, size) => sum + size, 0);
    const loading = document.getElementById("loading");
    received += bytes;
    if (!total || !loading?.querySelector("progress")) return; // With no real sizes, no figure.
    loading.querySelector("progress").value = received / total;
    loading.dataset.step = received < total ? "download" : "start";
  }

  function refuse(cause, detail) {
    tapis.fail(cause, detail);
    throw new Error(`${cause}: ${detail}`);
  }

  async function count(response, name) {
    const reader = response.body.getReader();
    let length = 0;
    for (let part; !(part = await reader.read()).done; ) {
      length += part.value.length;
      progress(name in sizes ? part.value.length : 0);
    }
    if (name in sizes && length !== sizes[name]) throw new Error("wrong length");
  }

  async function isKeptOffline(url) {
    return navigator.serviceWorker.controller && caches.match(url, { ignoreVary: true });
  }

  async function download(url, options) {
    const name = nameOf(url);
    addresses.set(name, url);
    // A checkout's files have no hash in their names, so no stored copy of them is trusted.
    const edited = /\.(py|toml)$/.test(name) ? { cache: "no-store" } : {};
    const kept = name in sizes && isKeptOffline(url).catch(() => false);
    const response = await plainFetch(url, { ...options, ...edited }).catch(() =>
      refuse("download", name),
    );
    if (!response.ok) refuse("download", `${name} (HTTP ${response.status})`);
    const type = response.headers.get("Content-Type") ?? "";
    if (/\.m?js$/.test(name) && !type.includes("javascript")) refuse("type", name);
    // The offline copy was checked when it was made, and reading it twice would only cost time.
    if (await kept) {
      progress(sizes[name]);
      return response;
    }
    // The caller gets the response itself: only then does the browser keep the compiled WebAssembly.
    const whole = count(response.clone(), name).catch(() => refuse("cut", name));
    if (!name.endsWith(".wasm")) await whole;
    return response;
  }

  tapis.downloads = {
    plainFetch, // For what a game can start without.

    // Until `stop`, every fetch is checked and counted, Pyodide's and PyScript's included.
    watch(knownSizes) {
      sizes = knownSizes;
      tapis.parsed.then(() => progress(0));
      window.fetch = (url, options) => {
        const address = new URL(url, location.href).href;
        const early = requests.get(address);
        requests.delete(address);
        return early ?? download(address, options);
      };
      // Ticks, not the clock: a sleeping phone or a busy processor is not a stalled line.
      watchdog = setInterval(() => ++quietSeconds === PATIENCE_S && tapis.fail("stalled"), 1000);
    },

    // Starts a download now, for the first later fetch of the same address.
    ahead(url) {
      const address = new URL(url, location.href).href;
      requests.set(address, download(address));
      return requests.get(address);
    },

    // A failed import does not say why it failed, so a second request finds out.
    async module(url) {
      const address = new URL(url, location.href).href;
      try {
        const module = await import(address);
        progress(0);
        return module;
      } catch (error) {
        await download(address);
        refuse(error instanceof SyntaxError ? "cut" : "download", nameOf(address));
      }
    },

    // A spoiled file may be in the browser's cache, where a reload would find it again.
    async replace(name) {
      if (!addresses.has(name)) return;
      const fresh = { cache: "reload", signal: AbortSignal.timeout(3000) };
      await plainFetch(addresses.get(name), fresh).catch(() => {});
    },

    stop() {
      window.fetch = plainFetch;
      clearInterval(watchdog);
      tapis.recover();
    },
  };
}
