// What every screen has: a heading, dialogs, and word of problems and waits.
/** @import {Child} from "./dom.js" */
import { ask } from "./api.js";
import { button, fill, find, html, refill, say } from "./dom.js";
import { go } from "./routes.js";
import { keep, setting } from "./settings.js";

const problem = html("div", { id: "problem", role: "alert" });
const waiting = html("div", { id: "waiting", role: "status" });
document.body.append(problem, waiting);

/** @param {string} title @param {string} [subtitle] @param {...Child} controls */
export function heading(title, subtitle, ...controls) {
  document.title = `${title} · ${say("Klondike advisor")}`;
  refill(
    find("header"),
    button(say("Home"), () => go({}), { icon: "home", bare: true }),
    html("div", { class: "titles" }, html("h1", {}, title), subtitle && html("p", {}, subtitle)),
    ...controls,
  );
}

/** A board, with words beside or under it, and a bar of buttons. */
export function splitScreen() {
  const parts = {
    table: html("div", { id: "board", class: "board" }),
    aside: html("div", { id: "aside", role: "region", tabindex: 0, "aria-label": say("Advice") }),
    bar: html("nav", { class: "bar", "aria-label": say("Controls") }),
  };
  const screen = html("div", { class: "split" }, parts.table, parts.aside, parts.bar);
  fill(find("main"), screen);
  return { screen, ...parts };
}

export const clearProblem = () => fill(problem);

/** @param {unknown} error */
export function complain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  const words = error instanceof Error ? error.message : String(error);
  fill(problem, html("p", {}, words), button(say("Close"), clearProblem, { icon: "close", bare: true }));
}

/** Does a job, and says so if it takes a moment or fails. @param {string} words @param {() => Promise<unknown>} job */
export async function attempt(words, job) {
  clearProblem();
  const timer = setTimeout(() => fill(waiting, words), 150);
  await job().catch(complain);
  clearTimeout(timer);
  fill(waiting);
}

/** For a job that needs the engine. @param {string} words */
export async function orWarming(words) {
  const status = await ask("GET", "status").catch(() => null);
  return status?.engine_is_ready === false
    ? say("The engine is getting ready. The first time, that takes half a minute.")
    : words;
}

/** A modal sheet. Esc, or a tap outside it, closes it. @param {string} title @param {...Child} content */
export function openDialog(title, ...content) {
  const close = button(say("Close"), () => dialog.close(), { icon: "close", bare: true });
  const body = html("div", {}, html("div", { class: "heading" }, html("h2", {}, title), close), ...content);
  const dialog = html("dialog", { "aria-label": title }, body);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const closeDialogs = () => document.querySelectorAll("dialog").forEach((dialog) => dialog.close());

/** A button in a dialog, which closes it first. @type {typeof button} */
export const option = (label, action, looks) => button(label, (event) => (closeDialogs(), action(event)), looks);

/**
 * A row of buttons, one of which is on.
 * @template T
 * @param {string} label @param {[T, string][]} options @param {T} chosen @param {(value: T) => unknown} onChoose
 */
export function segments(label, options, chosen, onChoose) {
  const buttons = options.map(([value, words]) => {
    const one = button(words, () => {
      for (const other of buttons) other.ariaPressed = String(other === one);
      onChoose(value);
    });
    one.ariaPressed = String(value === chosen);
    return one;
  });
  const row = html("div", { class: "segments" }, ...buttons);
  return html("div", { class: "setting", role: "group", "aria-label": label }, html("span", {}, label), row);
}

/** A setting that is off until it is turned on. @param {string} name @param {string} label @param {() => unknown} [onChange] */
export function toggle(name, label, onChange) {
  /** @type {[boolean, string][]} */
  const states = [
    [false, say("Off")],
    [true, say("On")],
  ];
  return segments(label, states, setting(name, false), (value) => (keep(name, value), onChange?.()));
}

/** @param {string} accept @param {(file: File) => unknown} onFile */
export function pickFile(accept, onFile) {
  document.getElementById("file")?.remove();
  const input = html("input", { type: "file", id: "file", accept, hidden: true });
  input.onchange = () => input.files?.[0] && onFile(input.files[0]);
  document.body.appendChild(input).click();
}
