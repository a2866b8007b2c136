// The card picker: the deck in four rows. A card that is left out keeps its gap, so each is always in one place.
/** @import {Names, Question} from "./types.js" */
import { RANKS, SUITS, cardIndex, colourOf, spokenName } from "./cards.js";
import { button, html, refill, say } from "./dom.js";

export const DECK = SUITS.flatMap((suit) => RANKS.map((rank) => rank + suit));

/** @param {string[]} offered @param {(name: string) => unknown} onPick */
export function picker(offered, onPick) {
  const card = (/** @type {string} */ name) => {
    if (!offered.includes(name)) return html("span");
    const looks = { class: `card up small ${colourOf(name)}`, "data-pick": name, "aria-label": spokenName(name) };
    return html("button", { ...looks, onclick: () => onPick(name) }, ...cardIndex(name));
  };
  const grid = html(
    "div",
    { class: "picker", tabindex: -1, role: "group", "aria-label": say("Cards") },
    ...DECK.map(card),
  );
  // On a keyboard, a rank and then a suit picks that card.
  let rank = "";
  grid.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const letter = event.key.toUpperCase().replace(/^[01]$/, "T");
    if (RANKS.includes(letter)) rank = letter;
    else if (!SUITS.includes(letter)) return;
    else if (offered.includes(rank + letter)) onPick(rank + letter);
    event.preventDefault();
  });
  return grid;
}

/**
 * Asks for the cards that have shown. It answers as soon as the last is picked.
 * @param {Question} question @param {string[]} unknown @param {(cards: Names) => unknown} onAnswer
 */
export function cardsQuestion(question, unknown, onAnswer) {
  const box = html("div", { class: "question" });
  const before = /** @type {string[]} */ (question.named.filter(Boolean));
  const wanted = question.named.length;

  /** @param {Names} picked */
  function show(picked) {
    if (picked.length === wanted) {
      onAnswer(picked);
      picked = [];
    }
    const chip = (/** @type {string | null | undefined} */ name) =>
      html(
        "span",
        { class: `card small ${name ? `up ${colourOf(name)}` : name === null ? "back" : "blank"}` },
        ...(name ? cardIndex(name) : []),
      );
    const isCovered = picked.length < wanted - 1;
    const fewer = picked.length ? say("No more") : say("There is none");
    const offered = [...unknown, ...before].filter((name) => !picked.includes(name));
    refill(
      box,
      html("p", { role: "status" }, html("strong", {}, question.words)),
      picker(offered, (name) => show([...picked, name])),
      html(
        "div",
        { class: "row" },
        wanted > 1 &&
          html("span", { class: "picked", "aria-hidden": true }, ...question.named.map((_, at) => chip(picked[at]))),
        picked.length > 0 && button(say("Erase"), () => show(picked.slice(0, -1)), { icon: "erase", bare: true }),
        isCovered && button(say("Cannot see it"), () => show([...picked, null])),
        question.may_be_fewer && button(fewer, () => onAnswer(picked)),
        before.length > 0 && button(say("As before"), () => onAnswer(question.named)),
      ),
    );
  }
  show([]);
  return box;
}
