// A game on the table: one that is played here, or one that is followed.
/** @import {Command, Counsel, Game, Line} from "./types.js" */
/** @import {Tap} from "./board.js" */
import { Refusal, ask } from "./api.js";
import { Board, GLIDE } from "./board.js";
import { SUITS, colourOf, suitSign } from "./cards.js";
import { arrowsAt, counselView } from "./counsel.js";
import { button, find, html, isCalm, onKeys, pause, refill, say } from "./dom.js";
import { allowDragging } from "./dragging.js";
import { openGameMenu } from "./game_menu.js";
import { askAboutCard, askWhere, correct, doubtView, questionView } from "./questions.js";
import { go } from "./routes.js";
import { setting } from "./settings.js";
import { clearProblem, complain, heading, segments, splitScreen } from "./shell.js";
import { askForDeal, pickPicture } from "./starting.js";
import { stopWatching, watch } from "./watching.js";

const ENGINE_POLL = 1000; // Milliseconds.

class GameScreen {
  parts = splitScreen();
  board = new Board(this.parts.table, (tap) => this.tap(tap));
  /** @type {Counsel | undefined} */ counsel;
  /** @type {"nudge" | "hint" | undefined} */ help; // What the player has asked for, in a game played here.
  /** @type {Set<string>} */ skippedDoubts = new Set();
  /** @type {Promise<unknown>} */ queue = Promise.resolve();
  thinking = new AbortController();
  isPreviewing = false;
  hasFailed = false; // To get advice.
  spoken = html("div", { class: "unseen", role: "status" });

  /** @param {Game} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.game = game;
    this.signal = signal;
    this.parts.screen.append(this.spoken);
    this.parts.screen.classList.toggle("playing", game.dealt_here);
    signal.addEventListener("abort", () => this.thinking.abort());
  }

  /** @returns {Line | undefined} */
  get line() {
    return this.counsel?.lines[0];
  }

  /** Whether a question must be answered before there is any advice. */
  get isHeldUp() {
    return ["cards", "tutor"].includes(this.game.question?.kind ?? "");
  }

  get choices() {
    return this.game.question?.kind === "cards" ? [] : this.game.choices;
  }

  /** @param {Game} game */
  show(game, mayFinish = false) {
    if (this.signal.aborted) return;
    if (game.won && !this.game.won) celebrate(this.parts.table);
    [this.game, this.counsel] = [game, undefined];
    this.spoken.textContent = game.news;
    this.draw();
    this.parts.aside.scrollTop = 0;
    this.advise(mayFinish);
  }

  advise(mayFinish = false) {
    this.hasFailed = false;
    this.consult(mayFinish).catch((error) => {
      complain(error);
      this.hasFailed = error instanceof Refusal;
      if (this.hasFailed) this.draw();
    });
  }

  async consult(mayFinish = false) {
    this.thinking.abort();
    const { signal } = (this.thinking = new AbortController());
    const { game } = this;
    if (game.won || this.isHeldUp) return;
    const wanted = game.dealt_here ? (this.help ?? (setting("chance", false) ? "chance" : "nothing")) : "hint";
    /** @type {Counsel} */
    const counsel = await ask("POST", `games/${game.name}/advice`, { query: { wanted }, signal });
    if (counsel.revision !== game.revision) return this.reload();
    this.counsel = counsel;
    if (mayFinish && counsel.ending.length) return this.send({ do: "move", moves: counsel.ending });
    const steps = this.line?.steps.map(({ words }) => words) ?? [];
    const said = [counsel.nudge, this.line?.purpose, ...steps, ...(counsel.is_over ? counsel.notes : [])];
    this.spoken.append(` ${said.join(" ")}`);
    this.draw();
    if (!counsel.by_the_tips || wanted === "nothing") return;
    while (!(await ask("GET", "status", { signal })).engine_is_ready) await pause(ENGINE_POLL);
    await this.consult();
  }

  /** Another tab may have played on. */
  async reload() {
    const game = await ask("GET", `games/${this.game.name}`, { signal: this.signal });
    if (game.revision !== this.game.revision) this.show(game);
  }

  /** Commands go one at a time, each on the game as the last left it. @param {Command} command */
  send = (command) => {
    this.thinking.abort();
    // Any other was meant for the game as it was shown, and would be wrong if that has changed meanwhile.
    const [shown, mayRepeat] = [this.game, ["click", "undo", "redo", "restart"].includes(command.do)];
    const inTurn = () => (mayRepeat || shown === this.game ? this.carryOut(command) : this.board.putBack());
    this.queue = this.queue.then(inTurn).catch(complain);
  };

  /** @param {Command} command */
  async carryOut(command, keepsHelp = false) {
    const moves = /** @type {string[]} */ (command.moves instanceof Array ? command.moves : []);
    const made = command.do === "click" ? this.choices.find(({ arrow }) => arrow.start === "stock")?.moves : moves;
    const keepsToTheHint =
      this.line && this.line.moves.length > 1 && made?.length === 1 && made[0] === this.line.moves[0];
    const told = this.choices.find((choice) => String(choice.moves) === String(made))?.words;
    clearProblem();
    try {
      /** @type {Game} */
      const game = await ask("POST", `games/${this.game.name}/commands`, {
        body: { revision: this.game.revision, command, tutor: setting("tutor", false) },
      });
      this.help = keepsToTheHint || keepsHelp ? this.help : undefined;
      this.thinking.abort();
      for (const scene of isCalm() ? [] : game.on_the_way) {
        this.board.draw(scene);
        await pause(game.on_the_way.length > 16 ? GLIDE / 3 : 1.4 * GLIDE);
      }
      this.show(game, Boolean(made?.length));
      this.spoken.prepend(game.question?.kind === "tutor" ? game.question.words : told ? `${told}. ` : "");
    } catch (error) {
      this.draw();
      complain(error);
      if (error instanceof Refusal && error.status === 409) await this.reload();
      if (!this.counsel) this.advise();
    }
  }

  /** @param {Tap} tap */
  tap({ card, pile, byKey }) {
    const own = this.choices.filter(({ arrow }) => arrow.start === (card ?? pile));
    if (this.isPreviewing) return this.draw();
    if (pile === "stock") return own.length ? this.send({ do: "click" }) : this.board.shake("stock");
    if (!this.game.dealt_here) {
      if (card && !SUITS.includes(pile)) return askAboutCard(card, own, this.send);
      return pile === "order" || correct(this.game, SUITS.includes(pile) ? "foundations" : pile);
    }
    if (!card || !own.length) return card && this.board.shake(card);
    if (byKey && own.length > 1) return askWhere(card, own, this.send);
    const hinted = own.find(({ moves }) => moves[0] === this.line?.moves[0]);
    return this.send({ do: "move", moves: (hinted ?? own[0]).moves });
  }

  /** @param {"nudge" | "hint"} help */
  askFor(help) {
    this.help = this.help === help ? undefined : help;
    if (this.game.question?.kind === "tutor") this.queue = this.queue.then(() => this.carryOut({ do: "no" }, true));
    this.queue.then(() => this.advise());
  }

  playLine() {
    const moves = this.line?.moves ?? this.counsel?.ending;
    if (moves?.length) this.send({ do: "move", moves });
  }

  draw() {
    const { game, line } = this;
    const isNaming = game.question?.kind === "cards";
    const active = this.choices.map(({ arrow }) => arrow.start);
    const isDealt = game.dealt_here && !game.can_undo && !this.board.layout.unit;
    this.isPreviewing = false;
    this.parts.screen.classList.toggle("picking", isNaming);
    this.drawHeading();
    refill(this.parts.aside, ...this.words());
    refill(this.parts.bar, ...(game.dealt_here ? this.playButtons() : this.followButtons()));
    if (isNaming) find(".picker", this.parts.aside).focus({ preventScroll: true });
    const lit = isNaming ? game.question?.pile : undefined;
    this.board.draw(game.scene, {
      active,
      isDealt,
      lit,
      arrows: line ? arrowsAt(line.steps, 0) : [game.question?.arrow],
    });
  }

  drawHeading() {
    const { game } = this;
    const setDraw = (/** @type {number} */ draw) => this.send({ do: "draw", draw });
    const draw = segments(
      say("Draw"),
      [
        [1, "1"],
        [3, "3"],
      ],
      game.draw,
      setDraw,
    );
    draw.classList.toggle("assumed", game.draw_assumed);
    if (this.counsel || game.won) this.chance = this.counsel?.chance;
    const chance =
      setting("chance", false) && this.chance && html("output", { id: "odds", "aria-live": "off" }, this.chance);
    const menu = () => openGameMenu(this.game, this.send, () => this.advise());
    heading(
      game.title,
      game.standing,
      game.dealt_here ? chance : draw,
      button(say("More"), menu, { icon: "menu", bare: true }),
    );
  }

  words() {
    const { game, counsel, send } = this;
    const question = watch.isOn && game.question?.kind === "look" ? null : questionView(game, send);
    if (this.isHeldUp) return [question];
    const review = button(say("Review the game"), () => go({ review: game.name }), { icon: "chart" });
    const ends = html(
      "div",
      { class: "row" },
      review,
      game.dealt_here && button(say("New deal"), askForDeal, { icon: "cards" }),
    );
    if (game.won) return [html("h2", { id: "won" }, say("The game is won.")), ends];
    const preview = (/** @type {Line} */ line, /** @type {number} */ at) => {
      this.isPreviewing = at > 0;
      this.board.draw(line.steps[at].scene, { active: [], arrows: arrowsAt(line.steps, at) });
    };
    const playLabel = game.dealt_here ? say("Play it") : say("I played that");
    const isUrgent = game.question?.kind === "which";
    const news = watch.news || game.news;
    const isQuiet = game.dealt_here && !question && !this.help && !counsel?.is_over && !counsel?.way_back;
    return [
      news && html("p", { id: "news", class: "faint" }, news),
      this.hasFailed && button(say("Try again"), () => (clearProblem(), this.advise()), { class: "primary" }),
      isUrgent && question,
      doubtView(game, send, this.skippedDoubts, () => this.draw()),
      ...(counsel ? counselView(counsel, { send, preview, playLabel }) : []),
      Boolean(counsel?.ending.length) && button(say("Finish the game"), () => this.playLine(), { class: "primary" }),
      counsel?.is_over && game.can_undo && ends,
      !isUrgent && !(game.dealt_here && this.line) && question,
      isQuiet &&
        html(
          "p",
          { class: "faint idle" },
          say(
            "Tap a card to move it, or drag it. Hint gives the best line and its reasons, and Nudge says only where to look.",
          ),
        ),
    ];
  }

  undoButton() {
    return button(say("Undo"), () => this.send({ do: "undo" }), { icon: "undo", disabled: !this.game.can_undo });
  }

  playButtons() {
    const { won, moves } = this.game;
    const play = button(say("Play it"), () => this.playLine(), { icon: "done", class: "primary", id: "help" });
    const hint = button(say("Hint"), () => this.askFor("hint"), { icon: "hint", disabled: won, id: "help" });
    return [
      button(say("New deal"), askForDeal, { icon: "cards" }),
      button(say("Restart"), () => this.send({ do: "restart" }), { icon: "restart", disabled: !moves }),
      this.undoButton(),
      button(say("Nudge"), () => this.askFor("nudge"), { icon: "nudge", disabled: won }),
      this.line ? play : hint,
    ];
  }

  followButtons() {
    if (watch.isOn) return [button(say("Stop watching"), stopWatching, { icon: "stop" })];
    // It is not disabled while the next hint comes, since that would take the focus away.
    const looks = { icon: /** @type {const} */ ("done"), class: "primary", "aria-disabled": !this.line };
    return [
      this.undoButton(),
      button(say("Next screenshot"), pickPicture, { icon: "picture" }),
      button(say("I played that"), ({ detail }) => detail > 1 || this.playLine(), looks),
    ];
  }
}

/** @param {HTMLElement} table */
function celebrate(table) {
  for (let at = 0; at < (isCalm() ? 0 : 48); at += 1) {
    const suit = SUITS[at % 4];
    const piece = table.appendChild(html("div", { class: `confetti ${colourOf(suit)}` }, suitSign(suit)));
    piece.style.left = `${Math.random() * 94}%`;
    const fall = { top: ["-10%", "105%"], rotate: ["0deg", `${Math.random() * 720 - 360}deg`] };
    const timing = { duration: 1800 + Math.random() * 1200, delay: 40 * at, easing: "ease-in" };
    piece.animate(fall, timing).onfinish = () => piece.remove();
  }
}

/** @param {Game} game @param {AbortSignal} signal */
export function showGame(game, signal) {
  const screen = new GameScreen(game, signal);
  const send = (/** @type {string} */ what) => () => screen.send({ do: what });
  const keys = { d: send("click"), u: send("undo"), r: send("redo"), p: () => screen.playLine() };
  onKeys({ ...keys, h: () => screen.askFor("hint"), n: () => screen.askFor("nudge") }, signal);
  allowDragging(
    screen.board,
    () => screen.choices,
    ({ moves }) => screen.send({ do: "move", moves }),
  );
  const watched = (/** @type {Event} */ event) => {
    const next = /** @type {CustomEvent<Game | null>} */ (event).detail;
    if (next) screen.show(next);
    else screen.draw();
  };
  addEventListener("watched", watched, { signal });
  const look = () => document.hidden || screen.queue.then(() => screen.reload()).catch(() => {});
  document.addEventListener("visibilitychange", look, { signal });
  screen.show(game);
}
