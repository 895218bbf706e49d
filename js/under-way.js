// Lists what the player has under way, from the notes that py/tapis/under_way.py keeps.
"use strict";
{
  const LABELS = document.createElement("template");
  LABELS.innerHTML = `
    <span data-kind="memory" data-en="Resume Memory">Reprendre le Memory</span>
    <span data-kind="two" data-en="Resume the game for two">Reprendre la partie à deux</span>
    <span data-kind="child" data-en="Resume the little ones’ game">Reprendre le jeu des petits</span>
    <span data-kind="duel" data-en="Send my result to my rival">Envoyer mon résultat à mon adversaire</span>
    <span data-kind="match" data-en="Resume the Blackjack match">Reprendre le match de Blackjack</span>
    <span data-kind="lesson" data-en="Go on with the lesson">Continuer la leçon</span>
    <span data-kind="revise" data-en="Revise my words">Réviser mes mots</span>
    <span data-kind="workshop" data-en="Go on with the workshop">Continuer l’atelier</span>
    <span data-kind="shoe" data-en="Finish the twenty rounds">Finir les vingt manches</span>`;
  const list = document.getElementById("under-way");

  function entry({ kind, address, title, since, until = 0 }) {
    const label = [...LABELS.content.children].find((each) => each.dataset.kind === kind);
    const isEarly = until * 1000 <= Date.now() && Date.now() < since * 1000;
    if (!label || !/^\w+\.html/.test(address) || isEarly) return [];
    const link = Object.assign(document.createElement("a"), { href: address });
    link.dataset.door = "";
    const name = Object.assign(document.createElement("b"), { dir: "auto", textContent: title });
    link.append(label.cloneNode(true), " ", name);
    return [link];
  }

  function draw() {
    const notes = tapis.stored("under-way")?.notes ?? [];
    list.replaceChildren(...notes.flatMap(entry).reverse().slice(0, list.dataset.most));
    list.hidden = !list.children.length;
    tapis.translate(list);
  }

  document.addEventListener("tapis:player", draw);
  addEventListener("storage", draw);
  addEventListener("pageshow", draw);
  draw();
}
