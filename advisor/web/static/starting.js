// The ways to begin a game: from a screenshot, from a file or text, or from a deal.
import { ask } from "./api.js";
import { html, say } from "./dom.js";
import { houseControls, houseRules } from "./house.js";
import { address, goToGame } from "./routes.js";
import { keep, setting } from "./settings.js";
import { attempt, openDialog, option, orWarming, pickFile, segments, toggle } from "./shell.js";

/** It goes on with the game that is open, or else with the last one followed. @param {Blob} picture */
export function showPicture(picture) {
  return attempt(say("Reading the picture…"), async () => {
    const game = address().get("game") ?? setting("followed", null);
    const state = await ask("POST", "pictures", { query: { ...houseRules("follow"), game }, body: picture });
    keep("followed", state.name);
    goToGame(state);
  });
}

export const pickPicture = () => pickFile("image/*,.heic,.heif,.avif", showPicture);

/** @param {Blob} record */
export function addRecord(record, title = "") {
  const add = async () => goToGame(await ask("POST", "records", { query: { title }, body: record }));
  return attempt(say("Opening…"), add);
}

/** Whatever is pasted or dropped. @param {DataTransfer | null} data */
export function takeIn(data) {
  const [file, text] = [data?.files[0], data?.getData("text/plain").trim()];
  if (file && (file.type.startsWith("image/") || /\.(hei[cf]|avif)$/i.test(file.name))) showPicture(file);
  else if (file) addRecord(file, file.name);
  else if (text) addRecord(new Blob([text]));
}

/** A page may read the clipboard only over HTTPS, or from this same computer. */
export const canReadClipboard = () => Boolean(navigator.clipboard?.read);

export function pastePicture() {
  return attempt(say("Reading the picture…"), async () => {
    const items = await navigator.clipboard.read().catch(() => []);
    const item = items.find(({ types }) => types.includes("image/png"));
    if (!item)
      throw new Error(say("No picture came from the clipboard. Copy a screenshot, and allow the page to paste."));
    await showPicture(await item.getType("image/png"));
  });
}

/** @param {number | null} [number] */
export async function deal(number = null) {
  const level = number === null ? setting("level", "") || null : null;
  const body = { number, level, replaces: address().get("game") };
  const words = level ? await orWarming(say("Finding a deal…")) : say("Finding a deal…");
  await attempt(words, async () => goToGame(await ask("POST", "deals", { query: houseRules("play"), body })));
}

export function askForDeal() {
  /** @type {[string, string][]} */
  const levels = [
    ["", say("Any")],
    ["easy", say("Easy")],
    ["medium", say("Medium")],
    ["hard", say("Hard")],
  ];
  const { draw, others } = houseControls("play");
  const number = html("input", { type: "number", min: 0, max: 999_999_999_999, step: 1, inputmode: "numeric" });
  const numbered = html("label", { class: "setting" }, html("span", {}, say("Deal number, if you have one")), number);
  const start = option(say("Deal"), () => deal(number.value ? number.valueAsNumber : null), {
    class: "primary",
    autofocus: true,
  });
  number.onkeydown = (event) => event.key === "Enter" && (event.preventDefault(), start.click());
  start.addEventListener("click", (event) => number.reportValidity() || event.stopImmediatePropagation(), true);
  openDialog(
    say("New deal"),
    segments(say("Level"), levels, setting("level", ""), (level) => keep("level", level)),
    html("p", { class: "faint" }, say("Easy, medium and hard deals can all be won.")),
    draw,
    toggle("tutor", say("Tutor: stop me before a mistake")),
    html("details", {}, html("summary", {}, say("House rules")), ...others, numbered),
    start,
  );
}
