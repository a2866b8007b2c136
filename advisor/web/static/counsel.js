// Advice, in words. Every sentence of it comes from the server.
/** @import {Command, Counsel, Frame, Line} from "./types.js" */
import { button, html, say } from "./dom.js";

/** @typedef {{send: (command: Command) => unknown, preview: (line: Line, step: number) => unknown, playLabel: string}} Hands */

/** With a draw, the card that it leads to is marked too. @param {Frame[]} steps @param {number} at */
export const arrowsAt = (steps, at) => [
  steps[at].arrow,
  steps[at].arrow?.start === "stock" ? steps[at + 1]?.arrow : null,
];

/** @param {Line} line */
const title = (line) => [html("strong", {}, line.purpose), line.worth && html("span", { class: "worth" }, line.worth)];

/** A tap on a step shows it on the board. @param {Line} line @param {Hands} hands */
function details(line, hands) {
  const step = (/** @type {Frame} */ { words }, /** @type {number} */ at) => {
    const show = (/** @type {MouseEvent} */ event) => {
      document
        .querySelectorAll(".steps [aria-pressed]")
        .forEach((one) => (one.ariaPressed = String(one === event.currentTarget)));
      hands.preview(line, at);
    };
    return html("li", {}, button(words, show, { "aria-pressed": false }));
  };
  const tips = line.tips.map(({ heading, reason, is_for }) =>
    html("li", { class: is_for ? "for" : "against" }, html("b", {}, heading), reason),
  );
  return [
    html("ol", { class: "steps" }, ...line.steps.map(step)),
    tips.length > 0 && html("ul", { class: "tips" }, ...tips),
    line.ranked_lower && html("p", {}, line.ranked_lower),
  ];
}

/** @param {Counsel} counsel @param {Hands} hands */
function wayBack({ way_back: way }, { send }) {
  if (!way || way.kind === "stop") return null;
  const command = way.kind === "undo" ? { do: "undo", moves: way.moves } : { do: "restart" };
  const words = way.kind === "undo" ? say("Go back that far") : say("Restart the deal");
  return button(words, () => send(command), { class: "primary", icon: way.kind });
}

/** @param {Counsel} counsel @param {Hands} hands */
export function counselView(counsel, hands) {
  const [best, ...others] = counsel.lines;
  const isNews = counsel.is_over || counsel.way_back;
  const notes = counsel.notes.map((note) => html("p", { class: isNews ? "note" : "note faint" }, note));
  const other = (/** @type {Line} */ line, /** @type {number} */ at) =>
    html(
      "details",
      {},
      html("summary", {}, html("span", {}, `${at + 2}. `, ...title(line))),
      ...details(line, hands),
      button(hands.playLabel, () => hands.send({ do: "move", moves: line.moves })),
    );
  const waits = counsel.by_the_tips && (best || counsel.nudge);
  return [
    counsel.nudge && html("p", { id: "nudge" }, html("strong", {}, counsel.nudge)),
    best && html("div", { id: "hint" }, html("h2", {}, ...title(best)), ...details(best, hands)),
    waits &&
      html("p", { class: "faint", id: "warming" }, say("This is by the tips. The stronger engine is getting ready.")),
    counsel.because && html("p", { id: "because" }, html("b", {}, say("Why not 2? ")), counsel.because),
    ...(isNews ? [...notes, wayBack(counsel, hands), ...others.map(other)] : [...others.map(other), ...notes]),
  ];
}
