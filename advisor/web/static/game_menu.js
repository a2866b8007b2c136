// All that can be done to a game, beyond its bar of buttons.
/** @import {Command, Game} from "./types.js" */
import { download } from "./api.js";
import { html, say } from "./dom.js";
import { correct } from "./questions.js";
import { go } from "./routes.js";
import { attempt, openDialog, option, segments, toggle } from "./shell.js";
import { canReadClipboard, pastePicture } from "./starting.js";
import { canWatch, startWatching } from "./watching.js";

/** @param {string} name */
export const downloadRecord = (name) => attempt(say("Opening…"), () => download(`games/${name}/record`, `${name}.txt`));

/** @param {Game} game @param {(command: Command) => unknown} send @param {() => unknown} onSetting */
export function openGameMenu(game, send, onSetting) {
  /** @type {[string, string][]} */
  const habits = [
    ["off", say("None")],
    ["aces", say("Aces")],
    ["safe", say("Safe")],
    ["all", say("All")],
  ];
  const own = game.dealt_here
    ? [
        toggle("chance", say("Show the chance of winning"), onSetting),
        toggle("tutor", say("Tutor: stop me before a mistake")),
      ]
    : [
        option(say("Correct the table"), () => correct(game, "1"), { icon: "hand" }),
        game.can_restart && option(say("I restarted the deal"), () => send({ do: "restart" }), { icon: "restart" }),
        canReadClipboard() && option(say("Paste a screenshot"), pastePicture, { icon: "paste" }),
        canWatch() && option(say("Watch a window"), () => startWatching(game.name), { icon: "window" }),
      ];
  openDialog(
    say("This game"),
    option(say("Review"), () => go({ review: game.name }), { icon: "chart", disabled: !game.can_undo }),
    option(say("Redo"), () => send({ do: "redo" }), { icon: "forward", disabled: !game.can_redo }),
    option(say("Download"), () => downloadRecord(game.name), { icon: "save" }),
    ...own,
    segments(say("Cards that go up by themselves"), habits, game.auto, (which) => send({ do: "auto", which })),
    html(
      "p",
      { class: "faint keys" },
      say("Keys: D draw, H hint, N nudge, P play the hint, U undo, R redo. Tab and the arrows go from card to card."),
    ),
  );
}
