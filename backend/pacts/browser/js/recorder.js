// Reports what a person does. A press or an Enter is held back until its sentence has been checked against the page as it
// was, and is then sent again.

const report = (kind, facts = {}) => window.__pactsGesture?.(JSON.stringify({ kind, ...facts }));
const ask = window.prompt.bind(window);
const MOST_TRAIL = 400,
  DRAG_PIXELS = 10;
let trail = [],
  held = null,
  heldKey = "",
  isReplaying = false,
  lastReported = null;

const targetOf = (event) =>
  "clientX" in event ? (elementAt(event.clientX, event.clientY) ?? event.composedPath()[0]) : (focused()[0] ?? null);
const isEntered = (element) => /^(text|date|color|select|slider|segments)$/.test(controlOf(element));
const modifiersOf = (event) =>
  ["Control", "Alt", "Meta", "Shift"]
    .filter((name) => event.getModifierState?.(name))
    .map((name) => name + "+")
    .join("");
// A popup keeps its first window, and these listeners, when its real page arrives and gets a script of its own.
const ownDocument = document;
const onPerson = (type, handler) =>
  onWindow(type, (event) => event.isTrusted && document === ownDocument && handler(event));

function swallow(event) {
  // A cancelled pointerdown would cancel the mousedown, which alone knows of a double click.
  if (event.type !== "pointerdown") event.preventDefault();
  event.stopImmediatePropagation();
}

onPerson("pointermove", ({ clientX, clientY, timeStamp }) => {
  if (trail.push([clientX, clientY, timeStamp]) > MOST_TRAIL) trail.shift();
});

onPerson("pointerdown", (event) => {
  const path = [...trail.splice(0), [event.clientX, event.clientY, event.timeStamp]];
  held = null;
  if (isReplaying) return endReplay();
  const tool = toolAt(event),
    hit = targetOf(event);
  if (tool !== null) held = { tool };
  else if (isElement(hit) && event.button !== 1) {
    const isScrollbar =
      hit.clientWidth > 0 && (event.offsetX > hit.clientWidth + 2 || event.offsetY > hit.clientHeight + 2);
    if (
      isScrollbar &&
      hit === event.composedPath()[0] &&
      hit.scrollHeight + hit.scrollWidth > hit.clientHeight + hit.clientWidth
    )
      return;
    const subject = subjectAt(hit),
      element = elementWith(subject.id);
    if (!toolbar.tool && isDisabled(element)) return;
    if (!toolbar.tool && isEntered(element)) {
      beginAction();
      return report("poke", { subject, trail: path });
    }
    const button = event.button ? "right" : "left";
    held = { subject, trail: path, at: [event.clientX, event.clientY], button, keys: modifiersOf(event), count: 1 };
  }
  if (held) swallow(event);
});

function endReplay() {
  isReplaying = false;
  beginAction();
}

function release({ clientX, clientY }) {
  const { tool, ...press } = held;
  if (tool === "move") showToolbar({ ...Object.assign(toolbar, { isAtTop: !toolbar.isAtTop }), status: undefined });
  else if (tool !== undefined) report("tool", { value: tool });
  else if (Math.hypot(clientX - press.at[0], clientY - press.at[1]) < DRAG_PIXELS || toolbar.tool)
    report("press", press);
  else {
    const end = elementAt(clientX, clientY) ?? document.body,
      onto = subjectAt(end);
    const isSlip = onto.id === press.subject.id && !onto.is_painted;
    report(isSlip ? "press" : "drag", isSlip ? press : { ...press, onto, to: [clientX, clientY] });
  }
}

for (const type of ["mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"]) {
  onPerson(type, (event) => {
    if (!held) return;
    swallow(event);
    if (type === "mousedown") held.count = event.detail;
    if (type === "pointerup") release(event);
  });
}

// These are not held, so they can only be owned up to.
onPerson(
  "dblclick",
  ({ target }) => target.matches?.("option") && report("missed", { value: "a double click in a list" }),
);
onPerson("auxclick", ({ button }) => button === 1 && report("missed", { value: "a middle click" }));

onPerson("focusin", () => {
  forget();
  const [element] = focused();
  if (!element || !(isEntered(meantBy(element)) || controlOf(element) === "combo")) return;
  const subject = subjectAt(element);
  lastReported = `${subject.id} ${subject.value}`;
  report("enter", { subject });
});

/** Editors, sliders and dates in pieces may change with no input event, so the value is also read after keys and presses. */
function reportValue(hit) {
  if (!hit) return;
  forget();
  const element = meantBy(hit),
    control = controlOf(element);
  if (!isEntered(element) && control !== "file" && !(control === "combo" && isTypable(element))) return;
  const value = control === "combo" ? element.value : valueOf(element),
    said = `${register({ element })} ${value}`;
  if (said !== lastReported) report("input", { subject: subjectAt(hit), value });
  lastReported = said;
}
onPerson("input", (event) =>
  reportValue(event.composedPath()[0].type === "file" ? event.composedPath()[0] : focused()[0]),
);
for (const type of ["keyup", "pointerup"]) {
  onPerson(type, (event) => {
    if (event.key && event.key === heldKey) {
      heldKey = "";
      return swallow(event);
    }
    const [element] = focused();
    const isSilent =
      element && (!element.matches("input,textarea,select") || element.matches("[maxlength='1'],[type=range]"));
    if (isSilent) native.setTimeout(() => element.isConnected && reportValue(element), 30);
  });
}

onPerson("keydown", (event) => {
  held = null;
  if (/^(Tab|Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|F5|F12)$/.test(event.key) || event.isComposing)
    return;
  if (isReplaying) return endReplay();
  forget();
  const hit = targetOf(event),
    element = hit && meantBy(hit),
    isTyping = !!element && (isEntered(element) || controlOf(element) === "combo");
  const keys = modifiersOf(event).replace(event.key.length === 1 ? /^Shift\+$/ : /^$/, ""),
    key = keys + (event.key === " " ? "Space" : event.key);
  const isLineBreak =
    !!element && (element.matches("textarea") || element.isContentEditable) && /^(Shift\+)?Enter$/.test(key);
  if (isLineBreak) {
    // A chat box sends on Enter.
    native.setTimeout(() => event.defaultPrevented && !valueOf(element) && report("key", { value: key }), 30);
  } else if (event.key === "Enter" || (key === "Space" && element && !isTyping && isControl(element))) {
    swallow(event);
    heldKey = event.key;
    if (!event.repeat) report("held_key", { value: key, subject: hit && subjectAt(hit) });
  } else if (key === "Escape" || (!isTyping && !/^(Control|Meta)\+[crlt+=0-]$|^Alt\+Arrow/.test(key))) {
    report("key", { value: key });
  }
});

for (const name of ["alert", "confirm", "prompt"]) {
  wrap(window, name, (call, args) => {
    const answer = call(...args);
    const value = typeof answer === "string" ? answer : "";
    if (document === ownDocument)
      report("answer", { value, keys: name, count: Number(answer !== false && answer !== null) });
    return answer;
  });
}

if (window === window.top) {
  window.navigation?.addEventListener("navigate", ({ navigationType, userInitiated, destination }) => {
    const isButton = navigationType === "traverse" && userInitiated;
    if (isButton) report("history", { value: destination.index < navigation.currentEntry.index ? "back" : "forward" });
    if (!destination.sameDocument) report("leave");
  });
}
onWindow("DOMContentLoaded", () => {
  const type = window === window.top ? performance.getEntriesByType("navigation")[0]?.type : "frame";
  report("arrive", { value: location.href, keys: type ?? "" });
});

Object.assign(CALLS, {
  reaches,
  showToolbar,
  askPerson: ({ question, suggestion }) => ask(question, suggestion),
  letThrough({ isOn }) {
    isReplaying = isOn;
    heldKey = "";
  },
});
