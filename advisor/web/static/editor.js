// Tapping in a table: that of a game with real cards, or the correction of one that was misread.
/** @import {Game, Scene} from "./types.js" */
import { ask } from "./api.js";
import { Board, pileName } from "./board.js";
import { RANKS, SUITS } from "./cards.js";
import { button, html, refill, say } from "./dom.js";
import { houseRules } from "./house.js";
import { COLUMN_NAMES, PILES } from "./layout.js";
import { DECK, picker } from "./picker.js";
import { go, goToGame } from "./routes.js";
import { keep, setting } from "./settings.js";
import { attempt, heading, splitScreen } from "./shell.js";

/** @typedef {{columns: {down: number, up: string[]}[], foundations: string[], waste: string[], stock: number | null}} Table */

const ORDER = [...COLUMN_NAMES, "waste", "foundations", "stock"];

/** @param {Scene} [scene] @returns {Table} */
function tableOf(scene) {
  if (!scene)
    return { columns: COLUMN_NAMES.map((_, down) => ({ down, up: [] })), foundations: [], waste: [], stock: null };
  return {
    columns: scene.columns.map(({ down, up }) => ({ down: down.length, up: [...up] })),
    foundations: scene.foundations.flatMap((cards) => cards.slice(-1)),
    waste: /** @type {string[]} */ (scene.waste.filter(Boolean)),
    stock: scene.stock ? null : 0,
  };
}

/** @param {Table} table @returns {Scene} */
function sceneOf(table, isMirrored = false) {
  return {
    columns: table.columns.map(({ down, up }) => ({ down: Array(down).fill(null), up })),
    foundations: SUITS.map((suit) => table.foundations.filter((name) => name[1] === suit)),
    waste: table.waste.slice(-3),
    stock: table.stock ?? 1,
    is_counted: table.stock !== null,
    can_redeal: true,
    order: [],
    drawn: 0,
    in_reach: [],
    unsure: [],
    is_mirrored: isMirrored,
  };
}

/** @param {string} label @param {string} value @param {(by: number) => unknown} onStep */
function stepper(label, value, onStep) {
  const less = button("−", () => onStep(-1), { "aria-label": say("One fewer") });
  const more = button("+", () => onStep(1), { "aria-label": say("One more") });
  return html(
    "span",
    { class: "stepper", role: "group", "aria-label": label },
    label,
    less,
    html("output", {}, value),
    more,
  );
}

/** @param {Game | undefined} game @param {string} pile */
export function showEditor(game, pile = "1") {
  const { screen, table: root, aside, bar } = splitScreen();
  const table = game ? tableOf(game.scene) : setting("draft", tableOf());
  let isDealing = !game && table.columns.every(({ up }) => !up.length); // Until a pile is chosen by hand, each card goes to the next column.
  const choose = (/** @type {string} */ chosen) => {
    [pile, isDealing] = [SUITS.includes(chosen) ? "foundations" : chosen, false];
    show();
  };
  const board = new Board(root, (tap) => choose(tap.pile));
  const column = () => table.columns[COLUMN_NAMES.indexOf(pile)];
  const cards = () => column()?.up ?? { waste: table.waste, foundations: table.foundations }[pile] ?? [];

  /** @param {string} name */
  function add(name) {
    if (pile === "foundations") table.foundations = table.foundations.filter((top) => top[1] !== name[1]);
    cards().push(name);
    if (isDealing && column()) pile = ORDER[ORDER.indexOf(pile) + 1];
    show();
  }

  function erase() {
    if (isDealing && !cards().length) pile = ORDER[Math.max(ORDER.indexOf(pile) - 1, 0)];
    if (!cards().pop() && column() && !isDealing) column().down = 0;
    show();
  }

  /** @param {number} by */
  function count(by) {
    if (column()) column().down = Math.min(Math.max(column().down + by, 0), COLUMN_NAMES.indexOf(pile));
    else table.stock = table.stock === null ? (by > 0 ? 0 : 24) : table.stock + by;
    if (table.stock !== null && (table.stock < 0 || table.stock > 24)) table.stock = null;
    show();
  }

  async function send() {
    const unfinished = COLUMN_NAMES.find((_, at) => table.columns[at].down && !table.columns[at].up.length);
    if (unfinished) {
      choose(unfinished);
      throw new Error(
        say("Column {number} has no face-up card. Tap it in, or tap Erase if the column is empty.", {
          number: unfinished,
        }),
      );
    }
    if (!game) {
      const begun = await ask("POST", "tables", { query: houseRules("follow"), body: table });
      keep("draft", null);
      return goToGame(begun);
    }
    const [before, now] = [tableOf(game.scene), await ask("GET", `games/${game.name}`)];
    const isSame = (/** @type {keyof Table} */ part) => JSON.stringify(table[part]) === JSON.stringify(before[part]);
    if (isSame("columns") && isSame("foundations") && isSame("waste") && isSame("stock")) return goToGame(now);
    // Some of the waste may have no name yet, so it is told only if the player has changed it.
    const command = { do: "correct", table: { ...table, waste: isSame("waste") ? null : table.waste } };
    goToGame(await ask("POST", `games/${game.name}/commands`, { body: { revision: now.revision, command } }));
  }

  function cancel() {
    if (!game) keep("draft", null);
    go(game ? { game: game.name } : {}, { replace: true });
  }

  function show() {
    const isHome = (/** @type {string} */ name) =>
      table.foundations.some((top) => top[1] === name[1] && RANKS.indexOf(name[0]) <= RANKS.indexOf(top[0]));
    const placed = [...table.columns.flatMap(({ up }) => up), ...table.waste];
    const offered = DECK.filter((name) => !placed.includes(name) && (pile === "foundations" || !isHome(name)));
    const help = {
      waste: say("Tap the cards that show, the playable one last. With none, you are done."),
      foundations: say("Tap the top card of each."),
      stock: say("Leave the number at ? unless you know it."),
    }[pile];
    if (!game) keep("draft", table);
    board.draw(sceneOf(table, game?.scene.is_mirrored), { active: PILES, lit: pile });
    refill(
      aside,
      html(
        "div",
        { class: "row spread" },
        html("h2", { "aria-live": "polite" }, pile === "foundations" ? say("Foundations") : pileName(pile)),
        column() && stepper(say("Face down"), String(column().down), count),
        pile === "stock" && stepper(say("Cards"), String(table.stock ?? "?"), count),
      ),
      pile !== "stock" && picker(offered, add),
      html(
        "p",
        { class: "faint" },
        help ?? say("Tap its face-up cards, the deepest first. Tap another pile to go there."),
      ),
    );
  }

  screen.classList.add("picking");
  heading(game ? say("Correct the table") : say("Tap in your cards"));
  bar.append(
    button(say("Cancel"), cancel, { icon: "close" }),
    button(say("Erase"), erase, { icon: "erase" }),
    button(say("Next pile"), () => choose(ORDER[(ORDER.indexOf(pile) + 1) % ORDER.length]), { icon: "forward" }),
    button(say("Done"), () => attempt(say("Opening…"), send), { icon: "done", class: "primary" }),
  );
  show();
}
