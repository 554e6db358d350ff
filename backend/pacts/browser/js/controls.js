// The parts of working a control that happen inside the page. None of them clicks.

const elementWith = (id) => judged.get(id)?.element;

// The fields that were typed in since the last click or key.
let edits = [];
let lastEdited = null;

function endEdits() {
  edits = [];
}

/** Put the caret in a field, over its text unless `append`. False where the field will not take the focus. */
function focus({ id, append = false, typing = true }) {
  const element = elementWith(id),
    field = isTypable(element)
      ? element
      : (element.querySelector("input,textarea") ??
        ((element.tabIndex < 0 && element.querySelector("[tabindex='0']")) || element));
  const editor = editorIn(field) ?? (field.isContentEditable ? field : null);
  beginAction();
  (editor ?? field).focus({ preventScroll: true });
  if (typing && editor) {
    editor.ownerDocument.getSelection().selectAllChildren(editor);
    if (append) editor.ownerDocument.getSelection().collapseToEnd();
  } else if (typing && !append) field.select?.();
  if (typing) {
    typedIn.add(field);
    lastEdited = field;
    edits = [...edits.filter((edit) => edit.element !== field), { element: field, before: valueOf(field), at: now() }];
  }
  return document.activeElement === field || focused().some((at) => holds(element, at) || holds(at, element));
}

/** What the field holds once the page has had its say. A value that stays is watched until the next click. */
async function readBack({ id }) {
  await pause(0);
  forget();
  const element = elementWith(id);
  if (!element) return null;
  const live = element.isConnected ? element : focused()[0],
    edit = edits.find((known) => known.element === element);
  if (!live) return null;
  if (edit) edit.after = valueOf(live);
  return {
    value: valueOf(live),
    checked: checkedOf(live),
    expanded: expandedOf(live),
    connected: element.isConnected,
    around: controlOf(live) === "combo" ? comboText(live) : "",
  };
}

/** The label of a field that has dropped what was typed in it, or "". */
function lostInput(target) {
  const isLost = ({ element, before, after }) =>
    element.isConnected &&
    element !== target?.element &&
    after &&
    after !== before &&
    [before, ""].includes(valueOf(element)) &&
    isShown(element) &&
    !fold(textOf(lineage(element, 4).at(-1))).includes(fold(after));
  const lost = edits.find(isLost);
  return lost ? labelOf(lost.element) || "the field" : "";
}

/** Before a key press: let the typing arrive, and say if it did not stay. */
async function beforeKey() {
  if (edits.length || isDebouncing()) await absorbTyping();
  forget();
  const lost = lostInput(null);
  endEdits();
  beginAction();
  return lost;
}

function blur() {
  focused()[0]?.blur();
}

function selectOptions({ id, wanted }) {
  const select = elementWith(id),
    name = wanted === null ? null : phrase(wanted);
  const byValue = (option) => (option.value === wanted && hasWords(wanted) ? GRADE.loose : GRADE.none);
  return [...select.options]
    .filter((option) => !option.hidden)
    .map((option) => ({
      index: option.index,
      label: tidy(option.label),
      enabled: !option.matches(":disabled"),
      selected: option.selected,
      blank: option.value === "",
      grade: name ? gradeOf(name, option.label, "text") || byValue(option) : GRADE.none,
    }));
}

/** Choose as the browser's own list would: set, then `input` and `change`. */
function choose({ id, indexes }) {
  const select = elementWith(id);
  beginAction();
  select.focus({ preventScroll: true });
  lastEdited = select;
  for (const option of select.options)
    if (select.multiple || indexes.includes(option.index)) option.selected = indexes.includes(option.index);
  announce(select);
}

function announce(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Date, time and colour inputs are set through the browser's picker, which sends these same events. */
function pick({ id, value }) {
  const field = elementWith(id);
  focus({ id });
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(field, value);
  announce(field);
}

function sliderState({ id }) {
  const element = elementWith(id),
    shown = attribute(element, "aria-valuetext");
  const number = (name, stated, otherwise) => Number(element[name] || attribute(element, stated) || otherwise);
  return {
    value: Number(valueOf(element)),
    text: shown,
    step: Number(element.step) || 1,
    min: number("min", "aria-valuemin", 0),
    max: number("max", "aria-valuemax", 100),
  };
}

function segments({ id }) {
  return segmentsOf(elementWith(id)).map((element) => ({
    id: register({ element }),
    part:
      `${attribute(element, "data-type")} ${accessibleName(element)}`
        .toLowerCase()
        .match(/year|month|day(?!period)|hour|minute|am\/pm/)?.[0] ?? "",
  }));
}

const isScroller = (element) =>
  element.scrollHeight > element.clientHeight + 4 &&
  element.clientHeight > 30 &&
  (element === document.scrollingElement ||
    (/auto|scroll/.test(styleOf(element).overflowY) && element !== document.documentElement));

function mainScroller(holder) {
  const area = (element) => element.clientWidth * element.clientHeight;
  if (!holder && document.scrollingElement && isScroller(document.scrollingElement)) return document.scrollingElement;
  const inside = elementsIn(holder ?? document.documentElement)
    .filter((element) => isScroller(element) && isShown(element))
    .sort((a, b) => area(b) - area(a));
  return inside[0] ?? (holder && closest(holder, isScroller)) ?? document.scrollingElement;
}

function scroll({ id, where, pixels }) {
  const element = id ? elementWith(id) : null;
  beginAction();
  if (where === "to") return element.scrollIntoView({ block: "center", behavior: "instant" });
  const scroller = mainScroller(element),
    step = pixels ?? scroller.clientHeight * 0.85;
  const [left, top] = {
    top: [0, -1e9],
    bottom: [0, 1e9],
    up: [0, -step],
    down: [0, step],
    left: [-step, 0],
    right: [step, 0],
  }[where];
  scroller.scrollBy({ left, top, behavior: "instant" });
}

// Long lists draw only the rows in view. A sweep pages through each scroller that redraws as it moves.
let sweep = null;

async function sweepStep({ restart }) {
  if (restart || !sweep) {
    const scrollers = elementsIn(document.documentElement).filter(
      (element) =>
        isScroller(element) && (element === document.scrollingElement || (isShown(element) && !isVeiled(element))),
    );
    sweep = scrollers.reverse().map((element) => ({ element, from: element.scrollTop, moves: 0, redraws: 0 }));
  }
  for (; sweep.length; sweep.shift()) {
    const state = sweep[0],
      { element } = state,
      before = element.scrollTop,
      drawn = redrawnAt;
    // Two moves with no redraw mean an ordinary list, which may still load more at its end.
    const top =
      !state.moves && before > 0 ? 0 : before + (state.moves >= 2 && !state.redraws ? 1e9 : element.clientHeight * 0.9);
    cause = { depth: 0, byAction: true };
    element.scrollTo({ top, behavior: "instant" });
    if (element.scrollTop !== before) {
      stirredAt = now();
      await nextFrame();
      await pause(0);
      state.moves++;
      if (redrawnAt > drawn) state.redraws++;
      return true;
    }
    element.scrollTo({ top: state.from, behavior: "instant" });
  }
  return false;
}

/** The visible thing to point at, where an element shows only while the pointer is over its row. */
function hoverHolder({ id }) {
  const holder = closest(elementWith(id), (at) => isShown(at) && boxOf(at).height > 8 && !!textOf(at));
  const isSmall = holder && !isPageLevel(holder) && boxOf(holder).height < innerHeight / 2 && !isChrome(holder);
  return isSmall ? register({ element: holder, allowsInner: true }) : null;
}
