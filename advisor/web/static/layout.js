// Where each pile and card lies on a board of a given size. All lengths are in pixels.
/** @import {Scene} from "./types.js" */
import { SUITS } from "./cards.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {Box & {name: string | null, pile: string, isUp: boolean, isFanned?: boolean, isUnder?: boolean}} Spot */

export const COLUMN_NAMES = [..."1234567"];
export const PILES = ["stock", "waste", ...SUITS, ...COLUMN_NAMES];
const CARD_SHAPE = 1.38;
const CARDS_HIGH = 6.2; // A board is at least this many card widths high.
// How much shows of a covered card, in card widths, where there is room.
const STEPS = { back: 0.15, seen: 0.34, face: 0.41, fan: 0.48 };
const [FINGER, NUMBERS_HEIGHT] = [25, 16]; // A finger needs this much of a face-up card.

/** @param {Scene} scene @param {number} width @param {number} height */
export function layOut(scene, width, height) {
  const unit = Math.max(Math.min((width - 6) / 7.5, height / CARDS_HIGH), 16);
  const pitch = Math.min((width - 6) / 7, 1.24 * unit);
  const size = { width: unit, height: CARD_SHAPE * unit };
  const across = (/** @type {number} */ place) =>
    width / 2 + ((scene.is_mirrored ? 6 - place : place) - 3) * pitch - unit / 2;
  const top = 0.14 * unit;
  const strip = { y: top + size.height + 6, height: Math.max(27, 0.34 * unit) };
  const columnsTop = strip.y + strip.height + NUMBERS_HEIGHT + 2;

  /** @type {Record<string, Box>} */
  const slots = { stock: { x: across(0), y: top, ...size } };
  slots.waste = { x: across(scene.is_mirrored ? 1.9 : 1), y: top, ...size };
  SUITS.forEach((suit, at) => (slots[suit] = { x: across(3 + at), y: top, ...size }));
  COLUMN_NAMES.forEach((number, at) => (slots[number] = { x: across(at), y: columnsTop, ...size }));

  /** @type {Spot[]} */
  const cards = scene.stock ? [{ ...slots.stock, name: null, pile: "stock", isUp: false }] : [];
  scene.waste.forEach((name, at, fan) => {
    const x = slots.waste.x + at * STEPS.fan * unit;
    cards.push({ ...slots.waste, x, name, pile: "waste", isUp: Boolean(name), isFanned: at < fan.length - 1 });
  });
  SUITS.forEach((pile, at) =>
    scene.foundations[at].forEach((name, depth, all) =>
      cards.push({ ...slots[pile], name, pile, isUp: true, isUnder: depth < all.length - 1 }),
    ),
  );
  scene.columns.forEach(({ down, up }, at) => {
    const pile = COLUMN_NAMES[at];
    const steps = [
      ...down.map((name) => (name ? STEPS.seen : STEPS.back)),
      ...up.map(() => Math.max(STEPS.face, FINGER / unit)),
    ];
    // A long column gives up the foot of its last card before it squeezes the others.
    const room = (height - columnsTop) / unit - 0.9;
    const squeeze = Math.min(room / steps.slice(0, -1).reduce((sum, step) => sum + step, 0), 1);
    let y = columnsTop;
    [...down, ...up].forEach((name, depth) => {
      cards.push({ ...slots[pile], y, name, pile, isUp: depth >= down.length });
      y += steps[depth] * squeeze * unit;
    });
  });

  const stride = (6 * pitch + unit - 8) / 24;
  const left = width / 2 - 3 * pitch - unit / 2;
  /** @type {Spot[]} */
  const order = scene.order.map((name, at) => {
    const x = left + at * stride + (at < scene.drawn ? 0 : 8);
    return { x, ...strip, width: stride - 1, name, pile: "order", isUp: Boolean(name) };
  });
  return { unit, slots, cards, order };
}

/** @typedef {ReturnType<typeof layOut>} Layout */

/** @param {Box} one @param {Box} other */
export function overlapOf(one, other) {
  const wide = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const high = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(wide, 0) * Math.max(high, 0);
}
