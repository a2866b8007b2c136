// An arrow from a card to the place where it should go.
/** @import {Box} from "./layout.js" */
import { svg } from "./dom.js";

/** It leaves from the part of the card that is never covered. @param {Box} from @param {Box} to @param {string} label */
export function arrowBetween(from, to, label) {
  const unit = to.width;
  const isBeside = Math.abs(from.y - to.y) < 1 && Math.abs(from.x - to.x) < 2.4 * unit;
  const start = {
    x: from.x + from.width / 2,
    y: from.y + (isBeside ? 1.05 * unit : Math.min(from.height, 0.38 * unit)),
  };
  const end = { x: to.x + unit / 2, y: to.y + (isBeside ? 1.05 : 0.8) * unit };
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const bend = dx < 0 ? 0.2 : -0.2; // It always sags, so that it passes under the cards' ranks.
  const middle = { x: start.x + dx / 2 + bend * dy, y: start.y + dy / 2 - bend * dx };
  const angle = Math.atan2(end.y - middle.y, end.x - middle.x);
  const head = Math.max(0.26 * unit, 14);
  const behind = (/** @type {number} */ turn, length = head) =>
    `${end.x - length * Math.cos(angle + turn)},${end.y - length * Math.sin(angle + turn)}`;
  const shaft = `M${start.x},${start.y} Q${middle.x},${middle.y} ${behind(0, 0.7 * head)}`;
  const tip = `M${end.x},${end.y} L${behind(0.5)} L${behind(-0.5)} Z`;
  return svg(
    "g",
    { class: "arrow" },
    svg("path", { class: "edge", d: `${shaft} ${tip}` }),
    svg("path", { class: "shaft", d: shaft }),
    svg("path", { class: "tip", d: tip }),
    svg("text", { x: start.x, y: from.y + 0.4 * unit }, label),
  );
}
