// Dragging a card, with those that lie on it, to one of the places that the server has allowed.
/** @import {Arrow} from "./types.js" */
/** @import {Board} from "./board.js" */
import { SUITS } from "./cards.js";
import { COLUMN_NAMES, overlapOf } from "./layout.js";

const LEAST_DRAG = 7; // Pixels. Less is a tap.

/**
 * @template {{arrow: Arrow}} T
 * @param {Board} board @param {() => T[]} choices @param {(choice: T) => unknown} onDrop
 */
export function allowDragging(board, choices, onDrop) {
  const { root } = board;
  root.addEventListener("pointerdown", (down) => {
    const name = /** @type {HTMLElement | null} */ (/** @type {Element} */ (down.target).closest("button.card"))
      ?.dataset.name;
    const spot = board.layout.cards.find((one) => one.name === name && !one.isFanned);
    if (!spot || down.button || !down.isPrimary) return;
    const isInColumn = COLUMN_NAMES.includes(spot.pile);
    const run = isInColumn ? board.layout.cards.filter((one) => one.pile === spot.pile && one.y >= spot.y) : [spot];
    const ended = new AbortController();
    const { signal } = ended;
    let [dx, dy, isDragging] = [0, 0, false];

    const follow = (/** @type {PointerEvent} */ move) => {
      if (move.pointerId !== down.pointerId) return;
      [dx, dy] = [move.clientX - down.clientX, move.clientY - down.clientY];
      if (!isDragging && Math.hypot(dx, dy) < LEAST_DRAG) return;
      if (!isDragging) root.setPointerCapture(down.pointerId); // So that letting go is no click on the card.
      isDragging = true;
      root.classList.add("dragging");
      for (const card of run) board.hold(card.name ?? "", card.x + dx, card.y + dy);
    };
    const drop = (/** @type {PointerEvent} */ up) => {
      if (up.pointerId !== down.pointerId) return;
      ended.abort();
      if (!isDragging) return;
      root.classList.remove("dragging");
      const held = { ...spot, x: spot.x + dx, y: spot.y + dy };
      const covered = (/** @type {T} */ { arrow }) => {
        const { slots } = board.layout;
        // Any foundation will do for the card's own, and a column reaches to the foot of the board.
        const boxes = SUITS.includes(arrow.end)
          ? SUITS.map((suit) => slots[suit])
          : [{ ...slots[arrow.end], height: Infinity }];
        return Math.max(...boxes.map((box) => overlapOf(held, box)));
      };
      const own = choices().filter((choice) => choice.arrow.start === name && covered(choice) > 0);
      const [best] = own.sort((one, other) => covered(other) - covered(one));
      const isPutBack = overlapOf(held, spot) > (best ? covered(best) : 0);
      if (best && !isPutBack && up.type === "pointerup") onDrop(best);
      else board.putBack();
    };
    document.addEventListener("pointermove", follow, { signal });
    document.addEventListener("pointerup", drop, { signal });
    document.addEventListener("pointercancel", drop, { signal });
  });
}
