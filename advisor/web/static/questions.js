// What a game asks of its player, and the sheets that a tap opens.
/** @import {Choice, Command, Game, Question} from "./types.js" */
import { spokenName } from "./cards.js";
import { button, fill, html, say } from "./dom.js";
import { DECK, cardsQuestion, picker } from "./picker.js";
import { go } from "./routes.js";
import { closeDialogs, openDialog, option } from "./shell.js";

/** @typedef {(command: Command) => unknown} Send */

/** @param {Game} game @param {string} pile */
export const correct = (game, pile) => go({ at: "editor", game: game.name, pile }, { known: game });

/** @param {string} words @param {...import("./dom.js").Child} answers */
export const offer = (words, ...answers) =>
  html(
    "div",
    { class: "offer", role: "group", "aria-label": words },
    html("p", {}, words),
    html("div", { class: "row" }, ...answers),
  );

/** @param {Question} question @param {Send} send */
function tutorView({ words, nudge, why }, send) {
  const more = html("p", { role: "status" });
  const view = offer(
    words,
    button(say("Take it back"), () => send({ do: "no" }), { class: "primary" }),
    button(say("Nudge"), () => fill(more, nudge)),
    button(say("Why?"), () => fill(more, why)),
    button(say("Play on"), () => send({ do: "yes" })),
  );
  return html("div", { id: "tutor", class: "stack" }, view, more);
}

/** @param {Game} game @param {Send} send */
export function questionView({ question, unknown }, send) {
  switch (question?.kind) {
    case "cards":
      return cardsQuestion(question, unknown, (cards) => send({ do: "name", cards }));
    case "which":
      return offer(
        question.words,
        ...question.meanings.map((words, index) => button(words, () => send({ do: "choose", index }))),
        button(say("Neither"), () => send({ do: "choose", index: null })),
      );
    case "look":
      return offer(
        question.words,
        button(say("Look"), () => send({ do: "yes" })),
        button(say("Not now"), () => send({ do: "no" })),
      );
    case "tutor":
      return tutorView(question, send);
    case "draw":
      return html("p", { class: "faint" }, say("Does your game draw one card or three? Set that at the top."));
  }
  return null;
}

/** The first doubt that the player has not put aside. @param {Game} game @param {Send} send @param {Set<string>} skipped @param {() => void} redraw */
export function doubtView(game, send, skipped, redraw) {
  const at = game.doubts.findIndex(({ words }) => !skipped.has(words));
  if (at < 0) return null;
  const { words, pile, answers } = game.doubts[at];
  // The second tap of a double one would answer the next doubt unseen.
  const buttons = Object.entries(answers).map(([answer, label]) =>
    button(label, ({ detail }) => detail > 1 || send({ do: "settle", doubt: at, answer })),
  );
  const view = offer(
    words,
    ...buttons,
    buttons.length < 2 && button(say("Correct it"), () => correct(game, pile)),
    button(say("Cannot tell"), () => (skipped.add(words), redraw()), { icon: "close", bare: true }),
  );
  view.classList.add("doubt");
  return view;
}

/** @param {Choice[]} choices @param {Send} send */
const moveOptions = (choices, send) =>
  choices.map(({ words, moves }) => option(words, () => send({ do: "move", moves })));

/** @param {string} card @param {Choice[]} choices @param {Send} send */
export const askWhere = (card, choices, send) => openDialog(spokenName(card), ...moveOptions(choices, send));

/** In a game that is followed, a card was either moved or misread. @param {string} card @param {Choice[]} choices @param {Send} send */
export function askAboutCard(card, choices, send) {
  const fix = (/** @type {string} */ right) => (closeDialogs(), send({ do: "fix", wrong: card, right }));
  openDialog(
    spokenName(card),
    choices.length > 0 && html("p", {}, say("I played:")),
    ...moveOptions(choices, send),
    html("p", {}, say("If it is really another card, tap that one:")),
    picker(
      DECK.filter((name) => name !== card),
      fix,
    ),
  );
}
