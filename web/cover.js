// What stands in the game's place: while it loads, or if it cannot run. This runs before the rest
// of the page has arrived, so it has its own words.

/** @typedef {"loading" | "noWasm" | "noWebGl" | "damaged" | "crashed" | "noGraphics"} Message */

/** @type {Record<string, Record<Message | "backUp", string>>} */
const MESSAGES = {
  en: {
    loading: "Loading…",
    noWasm: "Slidesaw needs WebAssembly, which this browser lacks, has turned off or has too old a version of. Try an up-to-date Chrome, Edge, Firefox or Safari.",
    noWebGl: "Slidesaw needs WebGL 2 to draw, which this browser lacks or has turned off. Turn on graphics acceleration in its settings, or try another browser.",
    damaged: "Slidesaw could not start. This file may be incomplete, so try getting it again.",
    crashed: "Slidesaw has stopped. Reload the page to go on from your last save.",
    noGraphics: "The browser has taken the graphics away, and your games are not saved. Back them up, reload the page, and restore them.",
    backUp: "Back Up",
  },
  de: {
    loading: "Wird geladen…",
    noWasm: "Slidesaw braucht WebAssembly, das in diesem Browser fehlt, abgeschaltet oder zu alt ist. Versuche es mit einem aktuellen Chrome, Edge, Firefox oder Safari.",
    noWebGl: "Slidesaw braucht zum Zeichnen WebGL 2, das in diesem Browser fehlt oder abgeschaltet ist. Schalte in den Einstellungen die Grafikbeschleunigung ein, oder nimm einen anderen Browser.",
    damaged: "Slidesaw konnte nicht starten. Vielleicht ist diese Datei unvollständig; hol sie noch einmal.",
    crashed: "Slidesaw wurde beendet. Lade die Seite neu, um beim letzten gespeicherten Stand weiterzuspielen.",
    noGraphics: "Der Browser hat die Grafik entzogen, und deine Spiele sind nicht gespeichert. Sichere sie, lade die Seite neu und stelle sie wieder her.",
    backUp: "Sichern",
  },
  es: {
    loading: "Cargando…",
    noWasm: "Slidesaw necesita WebAssembly, que en este navegador falta, está desactivado o es demasiado antiguo. Prueba con un Chrome, Edge, Firefox o Safari actual.",
    noWebGl: "Slidesaw necesita WebGL 2 para dibujar, que en este navegador falta o está desactivado. Activa la aceleración gráfica en sus ajustes o prueba con otro navegador.",
    damaged: "Slidesaw no ha podido arrancar. Puede que este archivo esté incompleto; vuelve a obtenerlo.",
    crashed: "Slidesaw se ha detenido. Recarga la página para seguir desde lo último que se guardó.",
    noGraphics: "El navegador ha retirado los gráficos y tus partidas no están guardadas. Haz una copia de seguridad, recarga la página y restáuralas.",
    backUp: "Copia de seguridad",
  },
  fr: {
    loading: "Chargement…",
    noWasm: "Slidesaw a besoin de WebAssembly, qui est absent, désactivé ou trop ancien dans ce navigateur. Essayez un Chrome, Edge, Firefox ou Safari à jour.",
    noWebGl: "Slidesaw a besoin de WebGL 2 pour dessiner, qui est absent ou désactivé dans ce navigateur. Activez l’accélération graphique dans ses réglages, ou essayez un autre navigateur.",
    damaged: "Slidesaw n’a pas pu démarrer. Ce fichier est peut-être incomplet\u00a0: récupérez-le de nouveau.",
    crashed: "Slidesaw s’est arrêté. Rechargez la page pour reprendre au dernier enregistrement.",
    noGraphics: "Le navigateur a retiré l’affichage, et vos parties ne sont pas enregistrées. Sauvegardez-les, rechargez la page, puis restaurez-les.",
    backUp: "Sauvegarder",
  },
};

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Message | undefined} message `undefined` uncovers the game. */
function cover(message) {
  const codes = navigator.languages.map((locale) => locale.slice(0, 2));
  const language = codes.find((code) => code in MESSAGES) ?? "en";
  element("cover").hidden = message === undefined;
  element("cover").lang = language;
  element("message").textContent = message ? MESSAGES[language][message] : "";
  element("back-up").textContent = MESSAGES[language].backUp;
  element("back-up").hidden = message !== "noGraphics";
  element("cover").querySelector("progress")?.toggleAttribute("hidden", message !== "loading");
}

cover("loading");
