// A puzzle on the table: for the drill, and for the lessons of the course.
/** @import {Choice, Frame, Judged, Lesson, TryState} from "./types.js" */
import { ask } from "./api.js";
import { Board } from "./board.js";
import { button, fill, find, html, icon, refill, say } from "./dom.js";
import { allowDragging } from "./dragging.js";
import { askWhere } from "./questions.js";
import { address, go } from "./routes.js";
import { clearProblem, complain, heading, splitScreen } from "./shell.js";

const STEP_TIME = 1100; // Milliseconds, as a line plays.

/** A worked example `isShown` with its answer, and does not count. */
/** @typedef {{name: string, seed?: number, above?: string, isShown?: boolean, onward: () => unknown}} Setting */

class PuzzleScreen {
  parts = splitScreen();
  board = new Board(this.parts.table, ({ card, pile, byKey }) => this.tap(card ?? pile, byKey));
  /** @type {string[][]} */ entries = [];
  /** @type {Choice[]} */ choices = [];
  /** @type {Promise<unknown>} */ queue = Promise.resolve();
  timer = 0;

  /** @param {Setting} setting @param {AbortSignal} signal */
  constructor(setting, signal) {
    this.setting = setting;
    this.signal = signal;
    this.counts = !setting.isShown;
    signal.addEventListener("abort", () => clearInterval(this.timer));
    allowDragging(
      this.board,
      () => this.choices,
      ({ arrow }) => this.choose(({ arrow: { start, end } }) => start === arrow.start && end === arrow.end),
    );
  }

  /** Each step waits for the last, and is worked out from the table as that left it. @param {() => unknown} step */
  inTurn(step) {
    this.queue = this.queue.then(step).catch((error) => (this.board.putBack(), complain(error)));
  }

  /** @param {(choice: Choice) => boolean} isMeant */
  choose(isMeant) {
    this.inTurn(() => {
      const choice = this.choices.find(isMeant);
      return choice && this.play([...this.entries, choice.moves]);
    });
  }

  /** A tap never picks between places, since that may be the puzzle. @param {string} name @param {boolean} byKey */
  tap(name, byKey) {
    const own = this.choices.filter(({ arrow }) => arrow.start === name);
    const unlike = [...new Map(own.map((choice) => [choice.words, choice])).values()];
    if (!own.length) this.board.shake(name);
    else if (unlike.length === 1 && !(byKey && own.length > 1)) this.choose(({ arrow }) => arrow.start === name);
    else askWhere(name, unlike, ({ moves }) => this.choose((choice) => String(choice.moves) === String(moves)));
  }

  /** @param {string[][]} entries */
  async play(entries, givesUp = false) {
    const body = { seed: this.setting.seed ?? 0, moves: entries.flat(), gives_up: givesUp, counts: this.counts };
    /** @type {TryState} */
    const state = await ask("POST", `puzzles/${this.setting.name}`, { body, signal: this.signal });
    clearProblem();
    clearInterval(this.timer);
    [this.entries, this.choices] = [entries, state.choices];
    this.board.draw(state.scene, { active: state.judged ? undefined : state.choices.map(({ arrow }) => arrow.start) });
    if (state.judged) this.showJudged(state.judged);
    else this.showTask(state.task);
    this.parts.aside.scrollTop = 0;
  }

  /** @param {string} task */
  showTask(task) {
    const { above, isShown } = this.setting;
    const how = say("The small cards are the stock, in order. Drawing can reach the bright ones: tap one to play it.");
    const undo = () => this.inTurn(() => this.play(this.entries.slice(0, -1)));
    const answer = () => this.inTurn(() => this.play([], true));
    refill(
      this.parts.aside,
      above && html("p", {}, above),
      html("h2", { id: "task" }, task),
      html("p", { class: "faint" }, how),
    );
    refill(
      this.parts.bar,
      button(say("Undo"), undo, { icon: "undo", disabled: !this.entries.length }),
      button(say("Show the answer"), answer, { icon: "hint", class: isShown && "primary" }),
    );
  }

  /** @param {Judged} judged */
  showJudged({ is_right, words, cause, tip, lines }) {
    this.counts = false;
    const views = lines.map(({ title, frames }) => {
      const steps = frames.slice(0, -1).map((frame) => html("li", {}, frame.words));
      const watch = button(title, () => this.playThrough(frames, steps), { icon: "forward", class: "line" });
      return html("div", {}, watch, html("ol", { class: "steps" }, ...steps));
    });
    const verdict = words && html("h2", { id: "verdict", class: is_right ? "best" : "blunder" }, words);
    fill(
      this.parts.aside,
      html("div", { role: "status" }, verdict, html("p", { id: "cause" }, cause, " ", html("b", {}, tip))),
      ...views,
    );
    refill(
      this.parts.bar,
      button(say("Try again"), () => this.inTurn(() => this.play([])), { icon: "restart" }),
      button(say("Next"), this.setting.onward, { icon: "forward", class: "primary" }),
    );
    if (!words) find("button", views[0]).click();
  }

  /** @param {Frame[]} frames @param {HTMLElement[]} steps */
  playThrough(frames, steps) {
    let at = 0;
    const show = () => {
      this.parts.aside.querySelector("[aria-current]")?.removeAttribute("aria-current");
      steps[at]?.setAttribute("aria-current", "step");
      this.board.draw(frames[at].scene, { arrows: [frames[at].arrow] });
      if ((at += 1) === frames.length) clearInterval(this.timer);
    };
    clearInterval(this.timer);
    this.timer = setInterval(show, STEP_TIME);
    show();
  }
}

/** @param {AbortSignal} signal */
export async function showDrill(signal) {
  const [tip, after] = [address().get("tip"), address().get("after")];
  const { name, seed, words } = await ask("GET", "puzzles/next", { query: { tip, after }, signal });
  heading(tip ? say("Puzzles on tip {number}", { number: tip }) : say("Puzzles"), name && words);
  if (name) {
    const onward = () => go({ at: "drill", ...(tip && { tip }), after: name }, { replace: true });
    return new PuzzleScreen({ name, seed, onward }, signal).play([]);
  }
  const toCourse = button(say("Learn the nine tips"), () => go({ at: "course", tip: tip ?? "1" }));
  fill(find("main"), html("div", { class: "sheet" }, html("p", {}, words), toCourse));
}

/** The list of lessons, or one step of one: its example, and then each puzzle. @param {AbortSignal} signal */
export async function showCourse(signal) {
  /** @type {Lesson[]} */
  const lessons = await ask("GET", "course", { signal });
  const lesson = lessons.find(({ tip }) => String(tip) === address().get("tip"));
  if (!lesson) {
    const entry = (/** @type {Lesson} */ { tip, title, is_done }) => {
      const done = is_done && html("span", { role: "img", "aria-label": say("Done"), class: "best" }, icon("done"));
      return html(
        "button",
        { class: "lesson", onclick: () => go({ at: "course", tip: String(tip) }) },
        html("span", {}, title),
        done,
      );
    };
    heading(say("Learn the nine tips"));
    return fill(find("main"), html("div", { class: "sheet" }, ...lessons.map(entry)));
  }
  const names = [lesson.example, ...lesson.puzzles];
  const step = names[Number(address().get("step"))] ? Number(address().get("step")) : 0;
  /** @type {Record<string, string>} */
  const next = names[step + 1] ? { tip: String(lesson.tip), step: String(step + 1) } : { tip: String(lesson.tip + 1) };
  const onward = () => go({ at: "course", ...next }, { replace: true });
  heading(
    lesson.title,
    step ? say("Puzzle {number} of {count}", { number: step, count: lesson.puzzles.length }) : say("An example"),
  );
  await new PuzzleScreen({ name: names[step], above: step ? "" : lesson.words, isShown: !step, onward }, signal).play(
    [],
  );
}
