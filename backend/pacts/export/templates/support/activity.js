// What the last action set going: timers, redraws, messages, and changes to the fields that were set.

const MESSAGE =
  "[role=alert],[role=status],[role=alertdialog],[aria-live],output," +
  "toast snack notif notice flash alert message banner error invalid success warning feedback"
    .split(" ")
    .map((word) => `[class*=${word} i],[id*=${word} i]`);
const LOADING = "[aria-busy=true],[role=progressbar]:not([aria-valuenow]),[class*=spinner i],[class*=skeleton i]";
const [LONGEST_TIMER, LONGEST_CHAIN, LONGEST_MESSAGE, FADE_IN] = [1000, 3, 400, 120];
const { setTimeout: later, clearTimeout: cancel } = window;
const report = (...event) => window.reportToTest(...event);

// A timer that is set by a long chain of timers is a clock or a poll, and is not waited for.
const timers = new Set();
let chain = 0;
window.setTimeout = (work, ms, ...args) => {
  if (typeof work !== "function") return later(work, ms, ...args);
  const place = chain + 1;
  const id = later(() => {
    timers.delete(id);
    chain = place;
    later(() => (chain = 0));
    work.apply(window, args);
  }, ms);
  if (!(ms > LONGEST_TIMER) && place <= LONGEST_CHAIN) timers.add(id);
  return id;
};
window.clearTimeout = (id) => {
  timers.delete(id);
  cancel(id);
};

function isMessage(element) {
  const [red, green, blue] = channels(styleOf(element).color);
  const floats = (at) =>
    styleOf(at).position === "fixed" && boxOf(at).height < innerHeight / 2 && !at.matches("nav,header,footer,aside");
  const around = lineage(element).filter((at) => !at.matches("html,body"));
  const isMarked = around.slice(0, 4).some((at) => at.matches(MESSAGE));
  return isMarked || around.some(floats) || (red > 140 && red > 1.8 * Math.max(green, blue));
}

function messagesIn(root, how) {
  const isShort = (at) => /\S/.test(at.textContent) && at.textContent.length <= LONGEST_MESSAGE;
  const messages = [root, ...root.querySelectorAll("*")].filter(
    (at) => isShort(at) && !at.closest("a,button,label") && isMessage(at),
  );
  // Only the outermost, or "Not <b>saved</b>" would have a message "saved".
  return messages.filter((at) => !messages.includes(at.parentElement)).map((at) => textOf(at, how).trim());
}

let [redrawnAt, changedAt, pressedAt] = [0, 0, 0];
const changed = new Set();

/** A message is reported as it appears, because it may be gone before the test asks. */
function reportMessages() {
  const fresh = [...changed].filter((at) => at?.isConnected && at.textContent.length <= 4 * LONGEST_MESSAGE);
  const texts = fresh.flatMap((at) => messagesIn(at, { plainly: true }));
  changed.clear();
  for (const text of new Set(texts)) if (text) report("message", text);
}

new MutationObserver((records) => {
  changedAt = performance.now();
  if (records.some(({ type }) => type === "childList")) redrawnAt = changedAt;
  if (document.readyState === "loading") return;
  if (!changed.size) later(reportMessages, FADE_IN);
  for (const node of records.flatMap(({ target, addedNodes }) => (addedNodes.length ? [...addedNodes] : target)))
    changed.add(node instanceof Element ? node : node.parentElement);
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });

function activity() {
  const saysLoading = (text) => /^\s*(loading|please wait)\b[^\n]{0,30}(\.\.\.|…)\s*$/im.test(text);
  const isEnding = (each) => each.playState === "running" && each.effect.getComputedTiming().endTime <= LONGEST_TIMER;
  return {
    loaded: document.readyState === "complete" && !window.closed, // a closing popup still answers for a moment
    busy: Boolean(document.querySelector("[aria-busy=true]")),
    timers: timers.size > 0 || document.getAnimations().some(isEnding),
    loading: [...document.querySelectorAll(LOADING)].some(isShown) || saysLoading(document.body?.innerText ?? ""),
    quietMs: performance.now() - redrawnAt,
  };
}

function valueOf(element, plainly = true) {
  if (element.matches("select")) return [...element.selectedOptions].map(({ label }) => label).join("\n");
  if (element.matches("input[type=file]")) return [...element.files].map(({ name }) => name).join("\n");
  if (element.matches("input,textarea,progress,meter")) return String(element.value);
  if (element.isContentEditable) return element.innerText.trim();
  if (element.matches("[role=listbox]"))
    return [...element.querySelectorAll("[aria-selected=true]")].map(linesIn).join("\n");
  if (element.matches("[role=radiogroup]"))
    return [...element.querySelectorAll(":checked,[aria-checked=true]")]
      .map((at) => linesIn(at.labels?.[0] ?? at))
      .join("\n");
  return element.ariaValueNow ?? textOf(element, { plainly, withFields: true, statedBy: plainly && element }).trim();
}

// The fields that were set, with what they held then. They are read again as a click or Enter sends them.
const edits = new Map();
function rereadEdits(target) {
  for (const [field, value] of edits) {
    const isChip = !valueOf(field) && field.isConnected && textOf(lineage(field).slice(0, 4).at(-1)).includes(value);
    if (field.isConnected && field !== target && isShown(field) && !isChip)
      report("edit", value, valueOf(field), field.labels?.[0]?.innerText || field.name || "a field");
  }
  edits.clear();
}
addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
addEventListener("click", (event) => event.isTrusted && rereadEdits(event.composedPath()[0]), true);
addEventListener(
  "keydown",
  (event) => (event.key === "Enter" ? rereadEdits() : event.key === "Tab" || edits.delete(event.composedPath()[0])),
  true,
);
