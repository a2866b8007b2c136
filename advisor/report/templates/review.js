const byId = (id) => document.getElementById(id);
const rows = [...byId("moves").children];
const poor = rows.flatMap((row, index) => (row.classList.contains("poor") ? [index] : []));
const clamp = (value, count) => Math.min(Math.max(value, 0), count - 1);
let current = 0;
let mode = "game"; // Or "better" or "retry", which step aside from the game.
let chosen = null; // The step of the better line on show, or the answer tried.

function shownFrame() {
  const frame = frames[current];
  if (mode === "better") return frame.better[chosen];
  if (mode === "retry") return chosen === null ? { ...frame, marked: null, target: null } : frame.tries[chosen].frame;
  return frame;
}

function describe() {
  const now = byId("now");
  const { better, tries } = frames[current];
  now.scrollTop = 0;
  if (mode === "game") return now.replaceChildren(...rows[current].cloneNode(true).childNodes);
  now.replaceChildren();
  const text = element("", now, "p");
  if (mode === "better") {
    text.textContent = `${labels.better} ${chosen + 1}/${better.length}: ${better[chosen].words}`;
    return;
  }
  text.textContent = chosen === null ? labels.question : tries[chosen].words;
  if (chosen !== null) text.className = { true: "best", false: "blunder" }[tries[chosen].right] ?? "";
  tries.forEach((answer, index) => {
    const button = element("answer", now, "button");
    button.textContent = answer.label;
    button.onclick = () => show("retry", index);
  });
}

// Scrolls the list only as far as it must, and never the page.
function keepInList(row) {
  const list = byId("moves");
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), row.offsetTop);
}

function show(newMode, newChosen) {
  [mode, chosen] = [newMode, newChosen];
  drawBoard(byId("board"), shownFrame());
  document.body.dataset.mode = mode;
  describe();
  for (const id of ["better", "retry"]) {
    byId(id).disabled = !frames[current].better.length;
    byId(id).setAttribute("aria-pressed", mode === id);
    byId(id).title = mode === id ? labels.game : "";
  }
}

function go(index) {
  current = clamp(index, frames.length);
  show("game", null);
  const row = rows[current];
  byId("chance").textContent = row.dataset.chance;
  const x = `${(100 * current) / Math.max(frames.length - 1, 1)}%`;
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, x);
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  row.setAttribute("aria-current", "step");
  keepInList(row);
  try {
    history.replaceState(null, "", `#${current + 1}`);
  } catch {
    // Safari refuses when a key is held down, and so do some viewers of attachments.
  }
}

const step = (by) => (mode === "better" ? show(mode, clamp(chosen + by, frames[current].better.length)) : go(current + by));
const toggle = (aside, first) => (mode === aside || !frames[current].better.length ? show("game", null) : show(aside, first));

async function copyPosition() {
  const { text } = shownFrame();
  byId("now").replaceChildren();
  const note = element("", byId("now"), "p");
  const box = element("", byId("now"), "textarea");
  Object.assign(box, { value: text, readOnly: true, rows: 4, ariaLabel: labels.copy });
  box.select();
  note.textContent = labels.select;
  await navigator.clipboard?.writeText(text).then(() => (note.textContent = labels.copied), () => {});
}

// A tap on a card tries its move. Where it has several, each tap tries the next.
function tryCard(name) {
  const own = frames[current].tries.flatMap((answer, index) => (answer.card === name ? [index] : []));
  show("retry", own.find((index) => index > (chosen ?? -1)) ?? own[0] ?? null);
}

// Each sign stands under its move, on the first row where it touches no other.
function placeSigns() {
  const signs = byId("signs");
  const rowEnds = [];
  for (const sign of signs.children) {
    const middle = (signs.clientWidth * sign.dataset.go) / Math.max(frames.length - 1, 1);
    const left = Math.min(Math.max(middle - sign.offsetWidth / 2, 0), signs.clientWidth - sign.offsetWidth);
    const free = rowEnds.findIndex((end) => end < left);
    const row = free < 0 ? rowEnds.length : free;
    rowEnds[row] = left + sign.offsetWidth + 1;
    Object.assign(sign.style, { left: `${left}px`, top: `${row * 1.6}rem` });
  }
  signs.style.height = `${rowEnds.length * 1.6}rem`;
}

const actions = {
  first: () => go(0),
  back: () => step(-1),
  forward: () => step(1),
  last: () => go(frames.length),
  mistake: () => go(poor.find((index) => index > current) ?? poor[0] ?? current),
  better: () => toggle("better", 0),
  retry: () => toggle("retry", null),
  copy: copyPosition,
};
const KEYS = { home: "first", arrowleft: "back", arrowright: "forward", end: "last", m: "mistake", b: "better", t: "retry" };

for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("mistake").disabled = !poor.length;
document.onkeydown = (event) => {
  const action = actions[KEYS[event.key.toLowerCase()]];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
document.onclick = (event) => {
  const link = event.target.closest("[data-go]");
  const card = event.target.closest("[data-name]");
  const chart = event.target.closest("#chart")?.getBoundingClientRect();
  if (link) go(Number(link.dataset.go));
  else if (card && mode === "retry") tryCard(card.dataset.name);
  else if (chart) go(Math.round(((event.clientX - chart.left) / chart.width) * (frames.length - 1)));
};
// An address that ends in #12 shows move 12.
window.onhashchange = () => go((parseInt(location.hash.slice(1), 10) || 1) - 1);
window.onresize = placeSigns;
fitBoard(byId("board"), frames.flatMap((frame) => [frame, ...frame.better, ...frame.tries.map((answer) => answer.frame)]));
placeSigns();
window.onhashchange();
