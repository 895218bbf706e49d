// Says, in the player's language, why a game cannot run. Python may be the thing that is missing.
"use strict";
window.tapis ??= {};
{
  const text = (french, english) => () => tapis.inLanguage?.(french, english) ?? french;
  // Each cause: whether trying again can help, and its sentence.
  const CAUSES = {
    file: [
      false,
      text(
        "Cette page a été ouverte comme un fichier, mais Python a besoin d’un serveur. Dans le dossier du projet, lancez « python run.py » (ou « python -m http.server »).",
        "This page was opened as a file, but Python needs a server. In the project’s folder, run “python run.py” (or “python -m http.server”).",
      ),
    ],
    webassembly: [
      false,
      text(
        "WebAssembly est absent ou désactivé dans ce navigateur, et Python en a besoin. Essayez Chrome 112, Firefox 112, Safari 16.4 ou plus récent.",
        "WebAssembly is missing or turned off in this browser, and Python needs it. Try Chrome 112, Firefox 112, Safari 16.4 or later.",
      ),
    ],
    download: [
      true,
      text(
        "Le téléchargement de {detail} a échoué. Vérifiez votre connexion.",
        "The download of {detail} failed. Check your connection.",
      ),
    ],
    cut: [
      true,
      text(
        "Le téléchargement de {detail} a été coupé, ou le fichier est abîmé.",
        "The download of {detail} was cut short, or the file is damaged.",
      ),
    ],
    stalled: [
      true,
      text(
        "Le téléchargement n’avance plus. Vérifiez votre connexion.",
        "The download has stalled. Check your connection.",
      ),
    ],
    type: [
      true,
      text(
        "Le serveur envoie {detail} avec un mauvais type MIME. Son réglage est à corriger ; « tapis serve » envoie les bons types.",
        "The server sends {detail} with the wrong MIME type. Its settings need correcting; “tapis serve” sends the right types.",
      ),
    ],
    sandbox: [
      false,
      text(
        "Cette page est dans un cadre qui l’isole de ses propres fichiers. Ouvrez-la dans un onglet, ou ajoutez « allow-same-origin » à l’attribut « sandbox » du cadre.",
        "This page is in a frame that cuts it off from its own files. Open it in a tab, or add “allow-same-origin” to the frame’s “sandbox” attribute.",
      ),
    ],
    start: [
      true,
      text(
        "Python n’a pas pu démarrer dans ce navigateur ({detail}).",
        "Python could not start in this browser ({detail}).",
      ),
    ],
    python: [
      true,
      text(
        "Le jeu s’est arrêté sur une erreur de son code Python ({detail}).",
        "The game stopped on an error in its Python code ({detail}).",
      ),
    ],
    dead: [
      true,
      text(
        "Python s’est arrêté net, sans doute sur des données trop lourdes pour lui. Rechargez la page : ce qui était enregistré est conservé.",
        "Python has stopped dead, probably on data that was too much for it. Reload the page: what was saved is kept.",
      ),
    ],
    markup: [
      false,
      text(
        "Il manque un élément dans le HTML de cette page : {detail}",
        "An element is missing from this page’s HTML: {detail}",
      ),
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
    const [mayHelp, sentence] = CAUSES[shown.cause];
    const detail = root.dir === "rtl" ? `\u2068${shown.detail}\u2069` : shown.detail;
    panel.querySelector("p").textContent = sentence().replace("{detail}", () => detail);
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    retry.hidden = !mayHelp;
    const label = shown.cause === "dead" ? text("Recharger", "Reload") : text("Réessayer", "Try again");
    retry.textContent = label();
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
