// Whose tab this is, and their name in the rail. The menu has no Python, and a player's language is
// needed before it starts. py/tapis/roster.py writes what this reads.
"use strict";
window.tapis ??= {};
{
  const PREFIX = "tapis-vert.";
  const SEAT = `${PREFIX}seat`;
  const ALONE = { id: "", name: "", animal: 1, is_first: true };
  const attempt = (work) => {
    try {
      return work();
    } catch {
      return null; // Storage is blocked, or a value is damaged.
    }
  };

  // A damaged or newer value stays where it is, and Python goes on under the next key.
  function read(name, skipped = 0) {
    const source = attempt(() => localStorage.getItem(skipped ? `${name}~${skipped}` : name));
    const value = attempt(() => JSON.parse(source));
    return source === null || value?.version === 1 ? value : read(name, skipped + 1);
  }

  function roster() {
    const { players, current } = read(`${PREFIX}players`) ?? {};
    return { players: players?.[0]?.id ? players : [ALONE], current };
  }

  const find = (id) => roster().players.find((p) => p.id === id || (id === "" && p.is_first));
  const seated = () => find(attempt(() => sessionStorage.getItem(SEAT)));

  // A tab stays with its player from page to page. One that comes from elsewhere takes whoever was
  // chosen last on this device.
  function arrive() {
    const { type } = performance.getEntriesByType("navigation")[0] ?? {};
    const goesOn = type === "reload" || type === "back_forward";
    const stays = goesOn || document.referrer.startsWith(new URL(".", location).href);
    tapis.seat(((stays && seated()) || find(roster().current) || roster().players[0]).id);
  }

  function draw() {
    tapis.player = find(tapis.player.id) ?? tapis.player;
    const heading = document.querySelector(".rail h1");
    let link = document.getElementById("player-link");
    // A page of schoolwork has a button there, which always says whose work it is.
    const several = roster().players.length > 1 || link?.matches("button");
    if (!link && several && heading && !document.querySelector("#players, .desk")) {
      heading.insertAdjacentHTML("afterend", '<a id="player-link" href="players.html"></a>');
      link = heading.nextElementSibling;
      link.onclick = () => {
        const back = new URL(location.href); // It may have changed since the page was opened.
        if (back.searchParams.has("lang")) back.searchParams.delete("lang"); // Each has their own.
        link.hash = `back=${encodeURIComponent(back.href.replace(/^[^?#]*\//, ""))}`;
      };
      if ("child" in document.documentElement.dataset) link.removeAttribute("href");
    }
    if (!link) return;
    const { name, animal } = tapis.player;
    link.innerHTML = `<img alt="" src="images/animals/${Number(animal)}.png">` + (several
      ? '<b dir="auto" data-en="Player 1">Joueur 1</b> <small data-en="This is not me">Ce n’est pas moi</small>'
      : '<b data-en="Who is playing?">Qui joue ?</b>');
    if (several && name) {
      link.children[1].removeAttribute("data-en");
      link.children[1].textContent = name;
    }
    link.hidden = !several && Boolean(heading);
    heading?.classList.toggle("beside-player", several);
    tapis.translate?.(link);
  }

  tapis.keyOf = (name) => PREFIX + (tapis.player.is_first ? "" : `player.${tapis.player.id}.`) + name;
  tapis.stored = (name) => read(tapis.keyOf(name));
  tapis.seat = (id, unsaved = ALONE) => {
    tapis.player = find(id) ?? unsaved;
    attempt(() => sessionStorage.setItem(SEAT, id));
    draw();
    document.dispatchEvent(new Event("tapis:player"));
  };

  arrive();
  addEventListener("DOMContentLoaded", draw);
  document.addEventListener("prerenderingchange", arrive);
  addEventListener("storage", ({ key }) => key?.startsWith(`${PREFIX}players`) && draw());
  // Back to a page that the browser has kept whole, after someone else has taken the tab.
  addEventListener("pageshow", ({ persisted }) => {
    const now = persisted && seated();
    if (now && now.id !== find(tapis.player.id)?.id) location.reload();
  });
}
