// The board, for the page and the review alike. It draws a scene, and tells of taps.
/** @import {Arrow, Scene} from "./types.js" */
/** @import {Box, Layout, Spot} from "./layout.js" */
import { arrowBetween } from "./arrows.js";
import { SUITS, cardFace, cardIndex, colourOf, spokenName, suitName, suitSign } from "./cards.js";
import { fill, find, html, icon, isCalm, say, svg } from "./dom.js";
import { COLUMN_NAMES, PILES, layOut } from "./layout.js";

/** @typedef {{card: string | undefined, pile: string, byKey: boolean}} Tap */
/** `active` has the cards and piles that Tab stops at. With none, the board is only to look at. */
/** @typedef {{arrows?: (Arrow | null | undefined)[], active?: string[], lit?: string, isDealt?: boolean}} Marks */

export const GLIDE = 190; // Milliseconds.
/** @type {Record<string, number[]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string} pile */
export function pileName(pile) {
  if (COLUMN_NAMES.includes(pile)) return say("Column {number}", { number: pile });
  if (SUITS.includes(pile)) return say("Foundation of {suit}", { suit: suitName(pile) });
  return { stock: say("Stock"), waste: say("Waste") }[pile] ?? say("The order of the waste and the stock");
}

/** @param {HTMLElement} element @param {Box} box */
function put(element, box) {
  Object.assign(element.style, {
    translate: `${box.x}px ${box.y}px`,
    width: `${box.width}px`,
    height: `${box.height}px`,
  });
}

/** Where an element was put, although it may still be gliding there. @param {Element} element */
function placeOf(element) {
  const [x, y = 0] = /** @type {HTMLElement} */ (element).style.translate.split(" ").map(parseFloat);
  return { x, y };
}

export class Board {
  /** @type {Scene | undefined} */ #scene;
  /** @type {Marks} */ #marks = {};
  /** @type {Map<string, {x: number, y: number}>} */ #shownAt = new Map();
  #drawn = "";
  #arrows = svg("svg", { class: "arrows", "aria-hidden": true });
  /** @type {Layout} */ layout = { unit: 0, slots: {}, cards: [], order: [] };

  /** @param {HTMLElement} root @param {(tap: Tap) => unknown} onTap */
  constructor(root, onTap) {
    this.root = root;
    const group = (/** @type {string} */ pile) => html("div", { role: "group", class: "pile", "data-pile": pile });
    const piles = PILES.map((pile) => {
      const sign = SUITS.includes(pile) ? suitSign(pile) : pile === "stock" ? icon("restart") : "";
      const slot = html("button", { class: "slot", "data-name": pile }, sign);
      return group(pile).appendChild(slot).parentElement;
    });
    fill(root, ...piles.slice(0, 2), group("order"), ...piles.slice(2), this.#arrows);
    Object.assign(root, { role: "region", ariaLabel: say("The table") });
    root.addEventListener("click", (event) => {
      const target = /** @type {Element} */ (event.target);
      const pile = /** @type {HTMLElement | null} */ (target.closest("[data-pile]"))?.dataset.pile;
      const card = /** @type {HTMLElement | null} */ (target.closest(".up"))?.dataset.name;
      // The second click of a double one would move the card that lay beneath.
      if (pile && this.#marks.active && (event.detail < 2 || !this.#hasJustMoved(card))) {
        this.#tapped = { card, at: event.timeStamp };
        onTap({ card, pile, byKey: event.detail === 0 });
      }
    });
    root.addEventListener("keydown", (event) => this.#walk(event));
    new ResizeObserver(() => this.#paint(false)).observe(root);
  }

  /** @type {{card?: string, at: number}} */ #tapped = { at: 0 };

  /** @param {string | undefined} card */
  #hasJustMoved(card) {
    return (
      Boolean(card && this.#tapped.card && card !== this.#tapped.card) && performance.now() - this.#tapped.at < 300
    );
  }

  /** @param {Scene} scene @param {Marks} [marks] */
  draw(scene, marks = {}) {
    [this.#scene, this.#marks] = [scene, marks];
    this.#paint(!isCalm());
  }

  /** The element of a card, or of a pile's place. @param {string} name */
  element(name) {
    const [onTable, inOrder] = [`:not(.small)[data-name="${name}"]`, `[data-name="${name}"]`];
    const found =
      this.root.querySelector(`${onTable}:not(.under, .fanned)`) ?? this.root.querySelector(inOrder + ".small");
    return /** @type {HTMLElement | null} */ (found ?? this.root.querySelector(onTable));
  }

  /** Where a card lies, or the last card of a pile. @param {string} name @returns {Box | undefined} */
  boxOf(name) {
    const { cards, order, slots } = this.layout;
    const onTop = cards.filter((spot) => (spot.name === name && !spot.isFanned) || spot.pile === name).at(-1);
    return onTop ?? slots[name] ?? [...order, ...cards].find((spot) => spot.name === name);
  }

  /** While a card is dragged. It will glide on from here. @param {string} name @param {number} x @param {number} y */
  hold(name, x, y) {
    const card = /** @type {HTMLElement} */ (this.element(name));
    card.getAnimations().forEach((animation) => animation.finish());
    card.classList.add("held");
    card.style.translate = `${x}px ${y}px`;
    this.#shownAt.set(name, { x, y });
    this.#drawn = "";
  }

  putBack() {
    this.#paint(!isCalm());
  }

  /** @param {string} name */
  shake(name) {
    const wobble = [0, -5, 5, -3, 0].map((by) => ({ transform: `translateX(${by}px)` }));
    if (!isCalm()) this.element(name)?.animate(wobble, 240);
  }

  /** @param {boolean} isAnimated */
  #paint(isAnimated) {
    const [scene, { clientWidth, clientHeight }] = [this.#scene, this.root];
    if (!scene || !clientWidth || this.root.classList.contains("dragging")) return;
    const look = JSON.stringify([scene, clientWidth, clientHeight, Boolean(this.#marks.active)]);
    if (look !== this.#drawn) {
      this.#drawn = look;
      this.layout = layOut(scene, clientWidth, clientHeight);
      this.#drawCards(scene, isAnimated);
    }
    this.#mark();
  }

  /** @param {Scene} scene @param {boolean} isAnimated */
  #drawCards(scene, isAnimated) {
    const { unit, slots, cards, order } = this.layout;
    const focused = /** @type {HTMLElement | null} */ (this.root.querySelector(":focus"))?.dataset.name;
    this.root.style.setProperty("--unit", `${unit}px`);
    this.root.querySelectorAll(".card").forEach((card) => card.remove());
    for (const pile of PILES) this.#drawSlot(scene, pile, slots[pile]);
    this.#pile("order").ariaLabel = pileName("order");
    [...cards, ...order].forEach((spot, at) => {
      const card = this.#pile(spot.pile).appendChild(this.#card(scene, spot));
      if (isAnimated && spot.pile !== "order") this.#animate(card, spot, at);
    });
    this.#shownAt = new Map(cards.flatMap((spot) => (spot.name && spot.isUp ? [[spot.name, spot]] : [])));
    if (focused) (this.element(focused) ?? this.element("stock"))?.focus({ preventScroll: true });
  }

  /** @param {string} pile */
  #pile(pile) {
    return find(`[data-pile="${pile}"]`, this.root);
  }

  /** @param {Scene} scene @param {string} pile @param {Box} box */
  #drawSlot(scene, pile, box) {
    const slot = /** @type {HTMLButtonElement} */ (find(".slot", this.#pile(pile)));
    const column = scene.columns[COLUMN_NAMES.indexOf(pile)];
    const count = column?.down.length || (pile === "stock" && scene.is_counted ? scene.stock : 0);
    const isEmpty = !this.layout.cards.some((spot) => spot.pile === pile);
    const holds = isEmpty ? say("empty") : count ? say("{count} face down", { count }) : "";
    this.#pile(pile).ariaLabel = slot.ariaLabel = [pileName(pile), holds].filter(Boolean).join(say(", "));
    slot.disabled = !this.#marks.active;
    slot.ariaHidden = String(slot.disabled);
    slot.classList.toggle("spent", pile === "stock" && !scene.can_redeal);
    slot.classList.toggle("unsure", scene.unsure.includes(SUITS.includes(pile) ? "foundations" : pile));
    if (column) slot.dataset.number = pile;
    put(slot, box);
  }

  /** @param {Scene} scene @param {Spot} spot */
  #card(scene, spot) {
    const { name, pile } = spot;
    const isButton = this.#marks.active && spot.isUp && !spot.isUnder;
    const card = html(isButton ? "button" : "div", { class: `card ${spot.isUp ? "up" : "back"}`, "data-name": name });
    put(card, spot);
    card.classList.toggle("small", pile === "order");
    if (pile === "stock" && scene.is_counted) card.append(html("span", { class: "count" }, String(scene.stock)));
    if (!name || spot.isUnder) card.ariaHidden = "true";
    if (!name) return card;
    const isUnsure = scene.unsure.includes(name) && pile !== "order";
    const kinds = { [colourOf(name)]: true, unsure: isUnsure, under: spot.isUnder, fanned: spot.isFanned };
    for (const [kind, is] of Object.entries(kinds)) card.classList.toggle(kind, Boolean(is));
    card.classList.toggle("far", pile === "order" && !scene.in_reach.includes(name));
    const remarks = [!spot.isUp && say("face down, seen before"), isUnsure && say("in doubt")];
    card.ariaLabel = [spokenName(name), ...remarks].filter(Boolean).join(say(", "));
    if (!isButton) card.role = "img";
    fill(card, ...(pile === "order" || !spot.isUp ? cardIndex(name) : [cardFace(name, spot.isFanned)]));
    return card;
  }

  /** @param {HTMLElement} card @param {Spot} spot @param {number} at */
  #animate(card, spot, at) {
    const { isDealt } = this.#marks;
    const isNew = spot.isUp && !spot.isUnder && this.#shownAt.size > 0;
    const isDrawn = isDealt || (isNew && spot.pile === "waste" && !spot.isFanned);
    const from = (!isDealt && this.#shownAt.get(spot.name ?? "")) || (isDrawn && this.layout.slots.stock);
    if (from && (from.x !== spot.x || from.y !== spot.y)) {
      const path = [from, spot].map(({ x, y }) => ({ translate: `${x}px ${y}px`, zIndex: 3 }));
      card.animate(path, { duration: GLIDE, easing: "ease-out", delay: isDealt ? 12 * at : 0, fill: "backwards" });
    } else if (!from && isNew && COLUMN_NAMES.includes(spot.pile)) {
      card.animate({ transform: ["scaleX(0.1)", "none"] }, GLIDE);
    }
  }

  #mark() {
    const { arrows = [], active = [], lit } = this.#marks;
    for (const element of this.root.querySelectorAll("button")) {
      element.tabIndex = active.includes(element.dataset.name ?? "") ? 0 : -1;
    }
    this.root.querySelectorAll(".marked, .lit").forEach((element) => element.classList.remove("marked", "lit"));
    for (const pile of lit === "foundations" ? SUITS : lit ? [lit] : []) this.#pile(pile).classList.add("lit");
    const drawn = arrows.map((arrow) => {
      const [from, to] = arrow ? [this.boxOf(arrow.start), this.boxOf(arrow.end)] : [];
      if (!arrow || !from || !to) return null;
      this.element(arrow.start)?.classList.add("marked");
      const shape = arrowBetween(from, to, arrow.label);
      Object.assign(shape.dataset, { start: arrow.start, end: arrow.end });
      return shape;
    });
    fill(this.#arrows, ...drawn);
  }

  /** The arrow keys go to the nearest card or empty place that way. @param {KeyboardEvent} event */
  #walk(event) {
    const direction = DIRECTIONS[event.key];
    if (!direction || !this.#marks.active) return;
    event.preventDefault();
    const here = placeOf(/** @type {Element} */ (event.target));
    const columnsTop = this.layout.slots[1].y - 1;
    const places = this.root.querySelectorAll("button.card:not(.small), .slot:only-child, [data-name=stock]");
    const ahead = [...places].flatMap((place) => {
      const { x, y } = placeOf(place);
      const along = (x - here.x) * direction[0] + (y - here.y) * direction[1];
      const aside = Math.abs((x - here.x) * direction[1] + (y - here.y) * direction[0]);
      const isInItsRow = !direction[0] || y > columnsTop === here.y > columnsTop;
      return along > 1 && isInItsRow ? [{ place, far: direction[0] ? 3 * along + aside : along + 5 * aside }] : [];
    });
    /** @type {HTMLElement | undefined} */ (ahead.sort((one, other) => one.far - other.far)[0]?.place)?.focus();
  }
}
