// Says, in the player's language, why a game cannot run. Python may be the thing that is missing.
"use strict";
window.tapis ??= {};
{
  // Each cause: whether trying again can help, then the French and the English. {} is the detail.
  const CAUSES = {
    file: [
      false,
      "Cette page a été ouverte comme un fichier, mais Python a besoin d’un serveur. Dans le dossier du projet, lancez « python run.py » (ou « python -m http.server »).",
      "This page was opened as a file, but Python needs a server. In the project’s folder, run “python run.py” (or “python -m http.server”).",
    ],
    webassembly: [
      false,
      "WebAssembly est absent ou désactivé dans ce navigateur, et Python en a besoin. Essayez Chrome 112, Firefox 112, Safari 16.4 ou plus récent.",
      "WebAssembly is missing or turned off in this browser, and Python needs it. Try Chrome 112, Firefox 112, Safari 16.4 or later.",
    ],
    download: [
      true,
      "Le téléchargement de {} a échoué. Vérifiez votre connexion.",
      "The download of {} failed. Check your connection.",
    ],
    cut: [
      true,
      "Le téléchargement de {} a été coupé, ou le fichier est abîmé.",
      "The download of {} was cut short, or the file is damaged.",
    ],
    stalled: [
      true,
      "Le téléchargement n’avance plus. Vérifiez votre connexion.",
      "The download has stalled. Check your connection.",
    ],
    type: [
      true,
      "Le serveur envoie {} avec un mauvais type MIME. Son réglage est à corriger ; « tapis serve » envoie les bons types.",
      "The server sends {} with the wrong MIME type. Its settings need correcting; “tapis serve” sends the right types.",
    ],
    sandbox: [
      false,
      "Cette page est dans un cadre qui l’isole de ses propres fichiers. Ouvrez-la dans un onglet, ou ajoutez « allow-same-origin » à l’attribut « sandbox » du cadre.",
      "This page is in a frame that cuts it off from its own files. Open it in a tab, or add “allow-same-origin” to the frame’s “sandbox” attribute.",
    ],
    start: [
      true,
      "Python n’a pas pu démarrer dans ce navigateur ({}).",
      "Python could not start in this browser ({}).",
    ],
    python: [
      true,
      "Le jeu s’est arrêté sur une erreur de son code Python ({}).",
      "The game stopped on an error in its Python code ({}).",
    ],
    dead: [
      true,
      "Python s’est arrêté net, sans doute sur des données trop lourdes pour lui. Rechargez la page : ce qui était enregistré est conservé.",
      "Python has stopped dead, probably on data that was too much for it. Reload the page: what was saved is kept.",
    ],
    markup: [
      false,
      "Il manque un élément dans le HTML de cette page : {}",
      "An element is missing from this page’s HTML: {}",
    ],
  };
  const root = document.documentElement;
  let shown = null;

  // This script runs before the page's body exists, so that the downloads can start first.
  tapis.parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

  function addPanel() {
    const panel = Object.assign(document.createElement("div"), { id: "failure", className: "paper" });
    panel.setAttribute("role", "alert");
    panel.innerHTML = '<p></p><button class="primary"></button>';
    document.body.prepend(panel);
    return panel;
  }

  async function draw() {
    await tapis.parsed;
    const panel = document.getElementById("failure") ?? addPanel();
    const retry = panel.querySelector("button");
    panel.hidden = !shown;
    if (!shown) return;
    const [mayHelp, french, english] = CAUSES[shown.cause];
    const sentence = root.lang === "en" ? english : french;
    panel.querySelector("p").textContent = sentence.replace("{}", () => shown.detail);
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    retry.hidden = !mayHelp;
    const labels = shown.cause === "dead" ? ["Recharger", "Reload"] : ["Réessayer", "Try again"];
    retry.textContent = labels[Number(root.lang === "en")];
    retry.onclick = () => tapis.downloads.replace(shown.detail).then(() => location.reload());
    retry.focus();
  }

  // The first cause is the true one, and later ones follow from it. Only a stall can still change.
  tapis.fail = (cause, detail = "") => {
    if (shown && shown.cause !== "stalled") return;
    const isCutOff = cause === "download" && origin === "null" && navigator.onLine;
    shown = { cause: isCutOff ? "sandbox" : cause, detail };
    root.dataset.state = "failed";
    draw();
  };

  // A file of this page's release is missing. If the host has a newer release, offers to reload.
  // It says whether there is one, once the player has chosen to stay.
  tapis.offerNewRelease = async () => {
    const latest = await fetch(location.href, { cache: "reload" })
      .then((response) => response.text())
      .catch(() => "");
    const release = (page) => JSON.parse(page.getElementById("build")?.textContent ?? "{}").release;
    const theirs = release(new DOMParser().parseFromString(latest, "text/html"));
    if (!theirs || theirs === release(document)) return false;
    if (document.getElementById("new-release")) return true;
    const dialog = Object.assign(document.createElement("dialog"), { id: "new-release" });
    dialog.setAttribute("aria-labelledby", "new-release-title");
    dialog.innerHTML = `
      <header><h2 id="new-release-title" data-en="New version">Nouvelle version</h2></header>
      <p data-en="The site has been updated. Reload the page to open this: you will pick up where you were.">Le site a été mis à jour. Rechargez la page pour ouvrir ceci : vous reprendrez où vous en étiez.</p>
      <form method="dialog" class="buttons">
        <button class="primary" value="reload" data-en="Reload">Recharger</button>
        <button data-en="Later">Plus tard</button>
      </form>`;
    tapis.translate(dialog);
    document.body.append(dialog);
    dialog.showModal();
    await new Promise((resolve) => (dialog.onclose = resolve));
    dialog.remove();
    if (dialog.returnValue === "reload") location.reload();
    return true;
  };

  tapis.recover = () => {
    if (shown?.cause !== "stalled") return;
    shown = null;
    root.dataset.state = "loading";
    draw();
  };

  document.addEventListener("tapis:language", () => shown && draw());
}
