// Opens the screen that the address names.
/** @import {Game} from "./types.js" */
import { ask } from "./api.js";
import { button, fill, find, html, say, useWords } from "./dom.js";
import { showEditor } from "./editor.js";
import { showGame } from "./game.js";
import { showHome } from "./home.js";
import { showProgress } from "./progress.js";
import { showCourse, showDrill } from "./puzzle.js";
import { showReviewOf } from "./review_screen.js";
import { address } from "./routes.js";
import { setting } from "./settings.js";
import { showShelf } from "./shelf.js";
import { attempt, closeDialogs, heading, orWarming } from "./shell.js";
import { takeIn } from "./starting.js";
import { showWatching, stopWatching } from "./watching.js";

let visit = new AbortController();

/** @param {Game | undefined} known @param {AbortSignal} signal */
async function openScreen(known, signal) {
  const [at, name, review] = ["at", "game", "review"].map((part) => address().get(part));
  if (at !== "watch" && !name && !review) stopWatching();
  const game = name ? (known ?? (await ask("GET", `games/${encodeURIComponent(name)}`, { signal }))) : undefined;
  if (at === "editor") return showEditor(game, address().get("pile") ?? "1");
  if (game) return showGame(game, signal);
  if (review) return showReviewOf(encodeURIComponent(review), signal);
  const screens = {
    watch: showWatching,
    games: showShelf,
    drill: showDrill,
    course: showCourse,
    progress: showProgress,
  };
  return (Object.entries(screens).find(([place]) => place === at)?.[1] ?? showHome)(signal);
}

/** @param {Game} [known] */
async function route(known) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  closeDialogs();
  const words = address().has("review") ? await orWarming(say("Reviewing the game…")) : say("Opening…");
  await attempt(words, async () => {
    try {
      await openScreen(known, signal);
      if (document.activeElement === document.body) Object.assign(find("main"), { tabIndex: -1 }).focus();
    } catch (error) {
      if (signal.aborted) return;
      heading(say("Klondike advisor"));
      const problem = html("p", { role: "alert" }, /** @type {Error} */ (error).message);
      fill(
        find("main"),
        html(
          "div",
          { class: "sheet" },
          problem,
          button(say("Try again"), () => route(), { class: "primary" }),
        ),
      );
    }
  });
}

// Unless the player has chosen, it is Japanese for a browser that is, and otherwise the command's own language.
const chosen = setting("language", navigator.language.startsWith("ja") ? "ja" : "");
const { language, words } = await (await fetch(`words.json?lang=${chosen}`)).json();
document.documentElement.lang = language;
useWords(words);

addEventListener("went", (event) => route(/** @type {CustomEvent} */ (event).detail ?? undefined));
addEventListener("popstate", () => route());
addEventListener("paste", (event) => event.target instanceof HTMLInputElement || takeIn(event.clipboardData));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  takeIn(event.dataTransfer);
});
route();
