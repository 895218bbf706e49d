// The menu's deal of the day, and whether this player has finished it.
"use strict";
{
  const link = document.getElementById("daily");

  function draw() {
    const now = new Date();
    const today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
    const address = new URL(link.href);
    address.searchParams.set("deal", today);
    Object.assign(link, { href: address, hidden: false });
    link.querySelector("b").textContent = now.getDate();
    link.querySelector("small").hidden = tapis.stored("memory.collection")?.daily !== today;
  }

  addEventListener("storage", draw);
  addEventListener("pageshow", draw);
  document.addEventListener("visibilitychange", draw);
  draw();
}
