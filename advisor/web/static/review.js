// A review: stepping through the game, playing a better line, and trying a poor move again.
/** @import {Stop, Try} from "./types.js" */
import { Board } from "./board.js";
import { button, fill, find, html, onKeys, refill, say } from "./dom.js";
import { allowDragging } from "./dragging.js";

const STEP_TIME = 1400; // Milliseconds, as a better line plays.

class Reviewer {
  at = 0;
  /** @type {"game" | "better" | "retry"} */ mode = "game";
  step = 0; // Of the better line.
  timer = 0;
  /** @type {Try[]} */ made = []; // The answers so far, which decided nothing.
  /** @type {Try | undefined} */ answer;
  rows = /** @type {HTMLElement[]} */ ([...find("#moves").children]);
  board = new Board(find("#board"), ({ card, pile }) => this.tryCard(card ?? pile));

  /** @param {Stop[]} stops @param {(index: number) => void} onMove */
  constructor(stops, onMove) {
    this.stops = stops;
    this.onMove = onMove;
  }

  get stop() {
    return this.stops[this.at];
  }

  get tries() {
    return this.mode === "retry" ? (this.made.at(-1)?.then ?? this.stop.tries) : [];
  }

  /** @param {number} index */
  go(index) {
    this.at = Math.min(Math.max(index, 0), this.stops.length - 1);
    const [row, list] = [this.rows[this.at], find("#moves")];
    find("#chance").textContent = row.dataset.chance ?? "";
    const x = `${(100 * this.at) / Math.max(this.stops.length - 1, 1)}%`;
    for (const end of ["x1", "x2"]) find("#cursor").setAttribute(end, x);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row.setAttribute("aria-current", "step");
    // The list scrolls only as far as it must, and the page not at all.
    const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop);
    this.enter("game");
    try {
      this.onMove(this.at);
    } catch {
      // Safari refuses to change the address when a key is held down, and so do some viewers of attachments.
    }
  }

  /** @param {Reviewer["mode"]} mode */
  enter(mode) {
    clearInterval(this.timer);
    [this.mode, this.step, this.made, this.answer] = [this.stop.better.length ? mode : "game", 0, [], undefined];
    if (this.mode === "better") this.timer = setInterval(() => this.playOn(1), STEP_TIME);
    find("#review").dataset.mode = this.mode;
    for (const id of ["better", "retry"]) {
      find(`#${id}`).toggleAttribute("disabled", !this.stop.better.length);
      find(`#${id}`).ariaPressed = String(this.mode === id);
    }
    this.show();
  }

  /** @param {number} by */
  playOn(by) {
    const last = this.stop.better.length - 1;
    this.step = Math.min(Math.max(this.step + by, 0), last);
    if (this.step === last) clearInterval(this.timer);
    this.show();
  }

  /** @param {number} by */
  move(by) {
    clearInterval(this.timer);
    if (this.mode === "better") this.playOn(by);
    else this.go(this.at + by);
  }

  nextMistake() {
    const poor = this.rows.flatMap((row, index) => (row.classList.contains("poor") ? [index] : []));
    this.go(poor.find((index) => index > this.at) ?? poor[0] ?? this.at);
  }

  /** Where a card has several moves, each tap tries the next. @param {string} name */
  tryCard(name) {
    const own = this.tries.filter(({ arrow }) => arrow.start === name);
    if (own.length) this.give(own[(own.findIndex((one) => one === this.answer) + 1) % own.length]);
    else this.board.shake(name);
  }

  /** @param {Try} answer */
  give(answer) {
    this.answer = answer;
    if (answer.then.length) this.made.push(answer);
    this.show();
  }

  show() {
    if (this.mode === "retry") return this.showRetry();
    fill(find("#answers"));
    if (this.mode === "better") return this.showBetter();
    this.board.draw(this.stop.scene, { arrows: [this.stop.arrow] });
    fill(find("#now"), ...[...this.rows[this.at].childNodes].map((node) => node.cloneNode(true)));
  }

  showBetter() {
    const { better, purpose } = this.stop;
    this.board.draw(better[this.step].scene, { arrows: [better[this.step].arrow] });
    const steps = better.map(({ words }, at) =>
      html("li", { "aria-current": at === this.step ? "step" : null }, words),
    );
    const title = html("strong", {}, say("Better line: {purpose}", { purpose }));
    fill(find("#now"), title, html("ol", { class: "steps" }, ...steps));
  }

  showRetry() {
    const { answer, tries } = this;
    const scene = answer?.is_right ? answer.scene : (this.made.at(-1)?.scene ?? this.stop.scene);
    const arrows = [answer && !answer.is_right && !answer.then.length ? answer.arrow : null];
    this.board.draw(scene, { arrows, active: answer?.is_right ? undefined : tries.map(({ arrow }) => arrow.start) });
    const kind = answer?.is_right ? "best" : answer?.is_right === false ? "blunder" : "";
    const ask = say("What would you play? Choose a move, or tap its card.");
    const next = answer?.then.length ? html("p", {}, say("And then?")) : null;
    fill(find("#now"), html("p", { class: kind }, answer?.words ?? ask), next);
    const choice = (/** @type {Try} */ one) =>
      button(one.label, () => this.give(one), { "aria-pressed": one === answer, class: one === answer && kind });
    const again = this.made.length > 0 && button(say("From the start"), () => this.enter("retry"), { icon: "undo" });
    refill(find("#answers"), ...tries.map(choice), again);
  }

  async copy() {
    const note = html("p", {}, say("Copy this text, and give it to 'advisor hint' in quotes."));
    const box = html("textarea", { readonly: true, rows: 4, "aria-label": say("Copy position") }, this.stop.text);
    fill(find("#now"), note, box);
    box.select();
    box.scrollIntoView({ block: "nearest" });
    const copied = () => (note.textContent = say("Copied. Give it to 'advisor hint' in quotes."));
    await navigator.clipboard?.writeText(this.stop.text).then(copied, () => {});
  }
}

/** Each sign stands under its move, on the first row where it touches no other. @param {number} moves */
function placeSigns(moves) {
  const signs = document.getElementById("signs");
  if (!signs) return;
  /** @type {number[]} */
  const rowEnds = [];
  for (const sign of /** @type {HTMLElement[]} */ ([...signs.children])) {
    const middle = (signs.clientWidth * Number(sign.dataset.go)) / Math.max(moves, 1);
    const left = Math.min(Math.max(middle - sign.offsetWidth / 2, 0), signs.clientWidth - sign.offsetWidth);
    const free = rowEnds.findIndex((end) => end < left);
    const row = free < 0 ? rowEnds.length : free;
    rowEnds[row] = left + sign.offsetWidth + 1;
    Object.assign(sign.style, { left: `${left}px`, top: `${row * 1.6}rem` });
  }
  signs.style.height = `${rowEnds.length * 1.6}rem`;
}

/**
 * Brings to life the review that the server has written into the page.
 * @param {Stop[]} stops @param {{start: number, onMove: (index: number) => void, signal?: AbortSignal}} options
 */
export function showReview(stops, { start, onMove, signal }) {
  const reviewer = new Reviewer(stops, onMove);
  document.querySelectorAll("#moves li > *, #summary, #habit").forEach((words) => fill(words, words.textContent));
  const inView = (/** @type {() => void} */ action) => () => {
    action();
    find("#aside").scrollTop = 0;
  };
  const toggle = (/** @type {"better" | "retry"} */ mode) => reviewer.enter(reviewer.mode === mode ? "game" : mode);
  const keys = {
    home: inView(() => reviewer.go(0)),
    arrowleft: inView(() => reviewer.move(-1)),
    arrowright: inView(() => reviewer.move(1)),
    end: inView(() => reviewer.go(stops.length)),
    m: inView(() => reviewer.nextMistake()),
    b: inView(() => toggle("better")),
    t: inView(() => toggle("retry")),
  };
  fill(
    find("#controls"),
    button(say("First move"), keys.home, { icon: "first", bare: true, id: "first" }),
    button(say("Back"), keys.arrowleft, { icon: "back", bare: true, id: "back" }),
    button(say("Forward"), keys.arrowright, { icon: "forward", bare: true, id: "forward" }),
    button(say("Last position"), keys.end, { icon: "last", bare: true, id: "last" }),
    button(say("Next mistake"), keys.m, { icon: "flag", id: "mistake", disabled: !document.querySelector(".poor") }),
    button(say("Better line"), keys.b, { icon: "hint", id: "better" }),
    button(say("Try again"), keys.t, { icon: "restart", id: "retry" }),
  );
  onKeys(keys, signal);
  allowDragging(
    reviewer.board,
    () => reviewer.tries,
    (answer) => reviewer.give(answer),
  );
  find("#copy").onclick = () => reviewer.copy();
  find("#analysis").onclick = (event) => {
    const target = /** @type {Element} */ (event.target);
    const link = /** @type {HTMLElement | null} */ (target.closest("[data-go]"));
    const chart = target.closest("#chart")?.getBoundingClientRect();
    if (link) reviewer.go(Number(link.dataset.go));
    else if (chart) reviewer.go(Math.round(((event.clientX - chart.left) / chart.width) * (stops.length - 1)));
  };
  signal?.addEventListener("abort", () => clearInterval(reviewer.timer));
  new ResizeObserver(() => placeSigns(stops.length - 1)).observe(find("#chart"));
  reviewer.go(start);
}
