// The first screen.
/** @import {Icon} from "./dom.js" */
import { ask } from "./api.js";
import { cardFace, colourOf } from "./cards.js";
import { button, fill, find, html, icon, say } from "./dom.js";
import { askFollowedRules } from "./house.js";
import { go } from "./routes.js";
import { keep } from "./settings.js";
import { resume } from "./shelf.js";
import { askForDeal, canReadClipboard, pastePicture, pickPicture } from "./starting.js";
import { canWatch, startWatching } from "./watching.js";

/** @param {Icon} name @param {string} title @param {string} words @param {() => unknown} onclick */
function tile(name, title, words, onclick) {
  return html(
    "button",
    { class: "tile", onclick },
    icon(name),
    html("span", {}, html("strong", {}, title), html("small", {}, words)),
  );
}

/** @param {AbortSignal} signal */
export async function showHome(signal) {
  /** @type {import("./types.js").ListedGame | undefined} */
  const latest = (await ask("GET", "games", { query: { most: 1 }, signal })).games[0];
  const [other, otherName] = document.documentElement.lang === "ja" ? ["en", "English"] : ["ja", "日本語"];
  const hand = ["AS", "KH", "QC"].map((name) => html("span", { class: `card up ${colourOf(name)}` }, cardFace(name)));
  document.title = say("Klondike advisor");
  fill(
    find("header"),
    html("span", { class: "hand", "aria-hidden": true }, ...hand),
    html("div", { class: "titles" }, html("h1", {}, say("Klondike advisor"))),
    button(otherName, () => (keep("language", other), location.reload()), { lang: other }),
  );
  const follow = html(
    "div",
    { class: "tiles-lead" },
    tile("picture", say("Follow my game"), say("Pick a screenshot, and get the next move"), pickPicture),
    html(
      "div",
      { class: "row" },
      canReadClipboard() && button(say("Paste"), pastePicture, { icon: "paste" }),
      button(say("Real cards"), () => go({ at: "editor" }), { icon: "hand" }),
      button(say("Rules"), askFollowedRules, { icon: "menu" }),
    ),
  );
  fill(
    find("main"),
    html(
      "div",
      { class: "sheet tiles" },
      follow,
      tile("cards", say("Play here"), say("A new deal, with hints when you want them"), askForDeal),
      canWatch() &&
        tile("window", say("Watch a window"), say("Hints keep up as you play in another app"), () => startWatching()),
      latest?.opens &&
        !latest.won &&
        tile("forward", say("Go on"), `${latest.title} · ${latest.summary}`, () => resume(latest)),
      tile("puzzle", say("Puzzles"), say("Your own mistakes, and hundreds more"), () => go({ at: "drill" })),
      tile("book", say("Learn the nine tips"), say("A short course, with examples"), () => go({ at: "course" })),
      tile("chart", say("My progress"), say("What costs you most, and what to drill"), () => go({ at: "progress" })),
      tile("list", say("My games"), say("Resume, review or download them"), () => go({ at: "games" })),
    ),
  );
}
