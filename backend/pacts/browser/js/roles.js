// What an element is, what state it is in, and what it is called.

const INPUT_ROLES = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  file: "button",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
  hidden: "",
};
const TAG_ROLES = {
  button: "button",
  summary: "button",
  textarea: "textbox",
  option: "option",
  img: "img",
  table: "table",
  tr: "row",
  td: "cell",
  ul: "list",
  ol: "list",
  li: "listitem",
  dialog: "dialog",
  nav: "navigation",
  aside: "complementary",
  main: "main",
  form: "form",
  fieldset: "group",
  details: "group",
  article: "article",
  progress: "progressbar",
  h1: "heading",
  h2: "heading",
  h3: "heading",
  h4: "heading",
  h5: "heading",
  h6: "heading",
  output: "status",
};
const CONTROL_ROLES = wordSet(
  "button link checkbox radio switch slider spinbutton textbox searchbox combobox listbox " +
    "option tab menuitem menuitemcheckbox menuitemradio treeitem",
);
const PRESS_EVENTS = ["click", "mousedown", "mouseup", "pointerdown", "pointerup", "dblclick", "contextmenu"];

const roleOf = memo((element) => {
  const stated = attribute(element, "role").trim().split(" ")[0],
    tag = element.localName;
  if (stated && !/^(none|presentation|generic)$/.test(stated)) return stated;
  if (tag === "input") return INPUT_ROLES[element.type] ?? (element.list ? "combobox" : "textbox");
  if (tag === "select") return isListBox(element) ? "listbox" : "combobox";
  if (tag === "a" || tag === "area") return element.hasAttribute("href") ? "link" : "";
  if (tag === "th")
    return element.scope === "row" || (element.parentNode.querySelector("td") && !element.closest("thead"))
      ? "rowheader"
      : "columnheader";
  if (element.hasAttribute("contenteditable") && element.isContentEditable && !up(element)?.isContentEditable)
    return "textbox";
  return TAG_ROLES[tag] ?? "";
});
const isControl = (element) => CONTROL_ROLES.has(roleOf(element));
const isHeading = (element) => roleOf(element) === "heading";
const hooksOf = (element) =>
  [element.localName, attribute(element, "id"), attribute(element, "class"), testIdOf(element)].join(" ");
const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];
const testIdOf = (element) => TEST_IDS.map((name) => element.getAttribute(name)).find(Boolean) ?? "";
const hookWords = memo((element) => identifierWords(hooksOf(element)));
const hasHook = (element, words) => hookWords(element).some((word) => words.has(word));

/** How a value is put into the element, or "" where it takes none. Mirrors `Control` in model/element.py. */
const controlOf = memo((element) => {
  const role = roleOf(element),
    tag = element.localName;
  if (tag === "select") return "select";
  if (tag === "iframe") return editorIn(element) ? "text" : "";
  if (tag === "input" && /^(file|color)$/.test(element.type)) return element.type;
  if (tag === "input" && /^(date|time|datetime-local|month|week)$/.test(element.type)) return "date";
  if (/checkbox$|^switch$/.test(role)) return "checkbox";
  if (/radio$/.test(role)) return "radio";
  if (role === "slider") return "slider";
  if (role === "listbox") return isPopupList(element) ? "" : "list";
  if (role === "combobox" || /^listbox$/.test(attribute(element, "aria-haspopup"))) return "combo";
  if (/^(textbox|searchbox|spinbutton)$/.test(role)) return "text";
  return role === "group" && segmentsOf(element).length ? "segments" : "";
});

/** The list that a dropdown opens is part of the dropdown, not a second field of the same name. */
const isPopupList = (list) =>
  !!list.id &&
  !!list
    .getRootNode()
    .querySelector(
      `[aria-haspopup][aria-controls="${CSS.escape(list.id)}"],[role=combobox][aria-controls="${CSS.escape(list.id)}"]`,
    );

/** Rich text editors often make a whole frame editable. */
const editorIn = (frame) => (frame.contentDocument?.body?.isContentEditable ? frame.contentDocument.body : null);

/** The boxes of a field that is typed in pieces: the parts of a date, or the digits of a code. */
function segmentsOf(element) {
  const boxes = [...element.querySelectorAll("[role=spinbutton]:not(input),input[maxlength='1']")];
  const others = element.querySelectorAll(
    "textarea,select,input:not([type=hidden],[hidden],[tabindex='-1'],[maxlength='1'])",
  );
  return boxes.length > 1 && boxes.length <= 10 && ![...others].some(isShown) ? boxes : [];
}

const isTypable = (element) =>
  element.isContentEditable ||
  !!editorIn(element) ||
  element.localName === "textarea" ||
  (element.localName === "input" && /^(text|combo|date)$/.test(controlOf(element)));

// Frameworks listen for every event on their root, which says nothing about one element inside it.
const MOST_OWN_LISTENERS = 12;
function isListening(element) {
  if (isPageLevel(element)) return false;
  const heard = listeners.get(element);
  if (heard?.size > MOST_OWN_LISTENERS) return false;
  return PRESS_EVENTS.some((type) => heard?.has(type) || element[`on${type}`] || element.hasAttribute(`on${type}`));
}

const hasPointer = (element) => styleOf(element).cursor === "pointer";
const isClickable = memo(
  (element) =>
    isControl(element) ||
    isListening(element) ||
    element.matches("a,[draggable=true]") ||
    (hasPointer(element) && !(up(element) && hasPointer(up(element)))),
);

const labelIndex = memo((root) => {
  const index = new Map();
  for (const label of root.querySelectorAll("label")) {
    const control = label.control;
    if (control) index.set(control, [...(index.get(control) ?? []), label]);
  }
  return index;
});
// `element.labels` walks the whole document for each element.
const labelsOf = (element) =>
  element.matches("input,select,textarea,button,output,meter,progress") || element.localName.includes("-")
    ? (labelIndex(element.getRootNode()).get(element) ?? [])
    : [];
const referredBy = (element, name) =>
  attribute(element, name)
    .split(/\s+/)
    .filter(Boolean)
    .map((id) => element.getRootNode().getElementById(id))
    .filter(Boolean);

/** What is clicked to work the element: itself, or the visible thing that a styled control hides behind. */
const surfaceOf = memo((element) => {
  const control = controlOf(element),
    box = boxOf(element),
    parent = up(element);
  if (
    control === "combo" &&
    isRendered(element) &&
    (box.width < 12 || !isShown(element)) &&
    isShown(up(parent) ?? parent)
  ) {
    return (
      [frameOf(element), closest(element, "label"), parent].find((at) => at && at !== element && isShown(at)) ?? null
    );
  }
  if (isShown(element)) return element;
  if (!control || !parent) return null;
  if (control === "file")
    return isShown(parent) ? parent : (labelsOf(element).find(isShown) ?? (isRendered(parent) ? up(parent) : null));
  const isGlass = isRendered(element) && box.width > 4 && box.height > 4 && !isWiped(element) && isShown(parent);
  if (isGlass && styleOf(element).pointerEvents !== "none") return element;
  if (control === "slider" && isRendered(element)) return lineage(element, 3).find(isShown) ?? null;
  if (!/checkbox|radio/.test(control) || closest(parent, (at) => /checkbox|radio/.test(controlOf(at)))) return null;
  const host = element.getRootNode().host;
  return [...labelsOf(element), host, isClickable(parent) && parent].find((at) => at && isShown(at)) ?? null;
});

const TALLEST_FRAME = 130;
/** The box that a person takes for the field: widgets draw it around a bare input, its value and its arrow. */
const frameOf = memo((field) => {
  const isDrawn = (element) => parseFloat(styleOf(element).borderBottomWidth) > 0 || isBoxed(element);
  if (isDrawn(field) && boxOf(field).width >= 12) return field;
  for (const at of lineage(field, 6).slice(1)) {
    if (boxOf(at).height > Math.max(TALLEST_FRAME, boxOf(field).height + 60) || isPageLevel(at)) break;
    if (
      elementsIn(at).some(
        (other) =>
          other !== field && controlOf(other) && isShown(other) && !holds(other, field) && !holds(field, other),
      )
    )
      break;
    if (isDrawn(at)) return at;
  }
  return field;
});

function isDisabled(element) {
  if (element.matches(":disabled") || closest(element, "[aria-disabled=true]")) return true;
  if (element.localName.includes("-") && element.hasAttribute("disabled")) return true;
  const marked = (at) => [...at.classList].some((name) => /^(?:[\w-]+[-_])?disabled$/i.test(name));
  return !element.matches("input,select,textarea") && lineage(element, 2).some(marked);
}

const isReadOnly = (element) =>
  isTypable(element) && (element.readOnly === true || attribute(element, "aria-readonly") === "true");
const ON_HOOKS = wordSet("active selected checked current on");

/** Ticked, on, pressed or chosen; null where the element has no such state. */
function checkedOf(element) {
  if (element.matches("input[type=checkbox],input[type=radio]")) return element.checked;
  if (element.localName === "option") return element.selected;
  for (const name of ["aria-checked", "aria-pressed", "aria-selected", "aria-current"]) {
    if (element.hasAttribute(name)) return !/^(false|mixed|)$/.test(attribute(element, name));
  }
  const inner = element.querySelectorAll("input[type=checkbox],input[type=radio]");
  if (inner.length === 1) return inner[0].checked;
  const marked = (at) =>
    [...at.classList].some((name) => ON_HOOKS.has(name.split(/[-_]/).at(-1)) && !/[:/]|(not|un|in)-/.test(name));
  if (marked(element) || (up(element)?.children.length === 1 && marked(up(element)))) return true;
  return /checkbox|radio|switch|^tab$|option/.test(roleOf(element)) ? false : null;
}

function expandedOf(element) {
  const stated =
    lineage(element, 4).find((at) => at.matches("summary,[aria-expanded]")) ??
    (isHeading(element) ? element.querySelector("[aria-expanded]") : null);
  if (!stated) return null;
  return stated.localName === "summary" ? !!stated.parentNode.open : attribute(stated, "aria-expanded") === "true";
}

/** The text that assistive technology would read for a node, hidden or not. */
function spokenText(node, skip) {
  if (isText(node)) return node.data;
  if (!isElement(node) || node === skip || UNRENDERED.has(node.localName) || node.matches("select,textarea")) return "";
  const label = attribute(node, "aria-label") || (node.matches("img,area") ? node.alt : "");
  if (label) return ` ${label} `;
  const isMuted = (kid) =>
    isElement(kid) &&
    (attribute(kid, "aria-hidden") === "true" ||
      (styleOf(kid).display === "none" && kid.localName !== "title") ||
      (isIconFont(kid) && !attribute(kid, "aria-label")));
  const gap = isBlock(node) || node.localName === "br" ? " " : "";
  return (
    gap +
    [...kids(node)]
      .filter((kid) => !isMuted(kid))
      .map((kid) => spokenText(kid, skip))
      .join("") +
    gap
  );
}

const NAMED_BY_CONTENT =
  /^(button|link|checkbox|radio|switch|option|tab|menuitem.*|treeitem|heading|cell|gridcell|.*header|tooltip)$/;

const accessibleName = memo((element) => {
  const spoken = (nodes) => tidy(nodes.map((node) => spokenText(node, node === element ? null : element)).join(" "));
  const titled = element.matches("fieldset,table,figure")
    ? childElements(element).filter((kid) => kid.matches("legend,caption,figcaption"))
    : [];
  return (
    spoken(referredBy(element, "aria-labelledby")) ||
    tidy(attribute(element, "aria-label")) ||
    spoken(labelsOf(element)) ||
    spoken(titled) ||
    buttonValue(element) ||
    tidy(attribute(element, "alt")) ||
    (NAMED_BY_CONTENT.test(roleOf(element)) ? spoken([element]) : "") ||
    tidy(attribute(element, "title") || attribute(element, "placeholder"))
  );
});

function buttonValue(element) {
  if (!element.matches("input[type=submit],input[type=button],input[type=reset]")) return "";
  return tidy(element.value) || { submit: "Submit", reset: "Reset", button: "" }[element.type];
}
