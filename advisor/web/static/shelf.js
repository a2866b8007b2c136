// My games.
/** @import {ListedGame} from "./types.js" */
import { ask } from "./api.js";
import { button, fill, find, html, say } from "./dom.js";
import { downloadRecord } from "./game_menu.js";
import { go, goToGame } from "./routes.js";
import { attempt, heading, openDialog, option, pickFile } from "./shell.js";
import { addRecord } from "./starting.js";

/** @param {ListedGame} game */
export function resume({ name, is_elsewhere }) {
  if (!is_elsewhere) return go({ game: name });
  return attempt(say("Opening…"), async () => goToGame(await ask("POST", `games/${name}/copy`)));
}

/** @param {ListedGame} game */
function askToDelete(game) {
  const remove = async () => {
    await ask("DELETE", `games/${game.name}`);
    go({ at: "games" }, { replace: true });
  };
  const words = game.is_elsewhere
    ? say("It comes off this list. Its file stays where it is.")
    : say("This cannot be undone.");
  openDialog(
    say("Delete {title}?", { title: game.title }),
    html("p", {}, words),
    option(say("Delete"), () => attempt(say("Opening…"), remove), { icon: "bin", class: "danger" }),
    option(say("Keep it"), () => {}),
  );
}

/** @param {ListedGame} game */
function entry(game) {
  const when = new Date(1000 * game.saved_at).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return html(
    "li",
    { class: game.won ? "entry won" : "entry" },
    html("div", {}, html("h2", {}, game.title), html("p", {}, game.summary), html("p", { class: "faint" }, when)),
    html(
      "div",
      { class: "row" },
      game.opens && !game.won && button(game.is_elsewhere ? say("Resume a copy") : say("Resume"), () => resume(game)),
      game.has_moves && button(say("Review"), () => go({ review: game.name })),
      button(say("Download"), () => downloadRecord(game.name), { icon: "save", bare: true }),
      button(say("Delete"), () => askToDelete(game), { icon: "bin", bare: true }),
    ),
  );
}

/** @param {AbortSignal} signal */
export async function showShelf(signal) {
  const list = html("ul", { class: "entries" });
  const more = button(say("Older games"), () => attempt(say("Opening…"), load));
  const none = html(
    "p",
    { class: "faint" },
    say("There are none yet. Every game that you play or follow is kept here."),
  );
  async function load() {
    const { games, total } = await ask("GET", "games", { query: { skip: list.children.length }, signal });
    list.append(...games.map(entry));
    [more.hidden, none.hidden] = [list.children.length >= total, total > 0];
  }
  await load();
  heading(
    say("My games"),
    "",
    button(say("Add a record"), () => pickFile("", (file) => addRecord(file, file.name))),
  );
  fill(find("main"), html("div", { class: "sheet" }, none, list, more));
}
