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
    retry.textContent = root.lang === "en" ? "Try again" : "Réessayer";
    retry.onclick = () => tapis.downloads.replace(shown.detail).then(() => location.reload());
    retry.focus();
  }

  // The first cause is the true one, and later ones follow from it. Only a stall can still change.
  tapis.fail = (cause, detail = "") => {
    if (shown && shown.cause !== "stalled") return;
    shown = { cause, detail };
    root.dataset.state = "failed";
    draw();
  };

  tapis.recover = () => {
    if (shown?.cause !== "stalled") return;
    shown = null;
    root.dataset.state = "loading";
    draw();
  };

  document.addEventListener("tapis:language", () => shown && draw());
}
