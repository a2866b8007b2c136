// How a card looks, and what it is called. A card's name is its rank and suit, such as "TH".
import { say, svg } from "./dom.js";

export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."CDHS"];

/** @type {Record<string, string>} */
const SUIT_SHAPES = {
  C: "M50 4a21 21 0 0 0-15 35.5A21 21 0 1 0 46 68c-1 13-5 22-13 29h34c-8-7-12-16-13-29a21 21 0 1 0 11-28.5A21 21 0 0 0 50 4Z",
  D: "M50 2C60 20 74 37 89 50 74 63 60 80 50 98 40 80 26 63 11 50 26 37 40 20 50 2Z",
  H: "M50 94C20 67 4 50 4 31 4 16 15 7 28 7c9 0 17 5 22 14 5-9 13-14 22-14 13 0 24 9 24 24 0 19-16 36-46 63Z",
  S: "M50 3C24 29 6 41 6 59c0 12 9 20 20 20 8 0 15-4 20-10-1 13-5 21-13 28h34c-8-7-12-15-13-28 5 6 12 10 20 10 11 0 20-8 20-20C94 41 76 29 50 3Z",
};
/** @type {Record<string, string>} */
const HATS = {
  J: "M29 76c0-13 9-19 21-19 5 0 9 1 12 3 3-7 9-10 17-10-1 8-4 14-11 16 2 3 3 6 3 10Z",
  Q: "M30 76 23 59c7 1 12 4 15 9 2-7 6-13 12-17 6 4 10 10 12 17 3-5 8-8 15-9l-7 17Z",
  K: "M27 76 22 53l15 12 13-16 13 16 15-12-5 23Z",
};

/** @param {string} name */
export const rankName = (name) => name[0].replace("T", "10");

/** @param {string} name */
export const colourOf = (name) => ("DH".includes(name.at(-1) ?? "") ? "red" : "black");

/** @param {string} suit */
export function suitName(suit) {
  return { C: say("clubs"), D: say("diamonds"), H: say("hearts"), S: say("spades") }[suit] ?? "";
}

/** As a screen reader should say it. @param {string} name */
export function spokenName(name) {
  const rank = { A: say("ace"), J: say("jack"), Q: say("queen"), K: say("king") }[name[0]] ?? rankName(name);
  return say("{rank} of {suit}", { rank, suit: suitName(name[1]) });
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  return svg("path", { d: SUIT_SHAPES[suit], transform: `translate(${x - size / 2} ${y}) scale(${size / 100})` });
}

/** @param {string} suit */
export function suitSign(suit) {
  return svg("svg", { class: "suit", viewBox: "0 0 100 100", "aria-hidden": true }, pip(suit, 50, 0, 100));
}

/** A card that `isFanned` shows only its left half, so its suit stands under its rank. @param {string} name */
export function cardFace(name, isFanned = false) {
  const [rank, suit] = name;
  const narrow = rank === "T" ? { textLength: 41, lengthAdjust: "spacingAndGlyphs" } : {};
  const court = HATS[rank] && [
    svg("rect", { class: "court", x: 8, y: 43, width: 84, height: 87, rx: 6 }),
    svg("path", { class: "hat", d: HATS[rank] }),
    pip(suit, 50, 81, 43),
  ];
  return svg(
    "svg",
    { class: "face", viewBox: "0 0 100 138", "aria-hidden": true },
    svg("text", { x: rank === "T" ? 4 : 7, y: 33, ...narrow }, rankName(name)),
    isFanned ? pip(suit, 22, 42, 32) : pip(suit, 78, 5, 30),
    ...(isFanned ? [] : court || [pip(suit, 50, rank === "A" ? 50 : 56, rank === "A" ? 74 : 62)]),
  );
}

/** For a card too small for a face. @param {string} name */
export const cardIndex = (name) => [rankName(name), suitSign(name[1])];
