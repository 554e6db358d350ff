// How well an element suits the kind that a step names, and what the step does with it.

// Mirrors `Fit` in model/element.py.
const FIT = { none: 0, inert: 1, usable: 2, asked: 3 };
const LABEL_ATTRIBUTES = [
  "aria-label",
  "title",
  "placeholder",
  "alt",
  "value",
  "label",
  "aria-placeholder",
  "data-placeholder",
  "data-tooltip",
];
const HOOK_ATTRIBUTES = ["id", "name", ...TEST_IDS];
const HOOK_NOISE = wordSet("btn button link input field txt text box id select dropdown ddl chk checkbox cb icon form");
const FIELD_WANTS = wordSet("field choice toggle file");

const isPicture = (element) => roleOf(element) === "img" || element.matches("svg,canvas,video");
const isCommand = (element) => isClickable(element) && !controlOf(element) && roleOf(element) !== "listbox";
const when = (test, fit) => (test ? fit : FIT.none);
const asked = (test, otherwise) => (test ? FIT.asked : when(otherwise, FIT.usable));

const KIND_FITS = {
  button: (el) =>
    asked(
      roleOf(el) === "button",
      isCommand(el) || /radio|combo/.test(controlOf(el)) || roleOf(el) === "switch" || el.matches("button"),
    ),
  submit: (el) => when(isSubmit(el), FIT.asked),
  link: (el) => asked(roleOf(el) === "link", isCommand(el)),
  field: (el) => asked(/text|date|combo|select|segments|file|color/.test(controlOf(el)), controlOf(el)),
  textarea: (el) => asked((el.matches("textarea,iframe") && isTypable(el)) || el.isContentEditable, isTypable(el)),
  dropdown: (el) =>
    asked(/select|combo|list/.test(controlOf(el)), /text|date|segments|color/.test(controlOf(el)) || isCommand(el)),
  checkbox: (el) => asked(controlOf(el) === "checkbox", controlOf(el) === "radio" || checkedOf(el) !== null),
  radio: (el) => asked(controlOf(el) === "radio", checkedOf(el) !== null),
  switch: (el) => asked(controlOf(el) === "checkbox", isCommand(el)),
  slider: (el) => asked(controlOf(el) === "slider", false),
  tab: (el) => asked(roleOf(el) === "tab", isCommand(el) || controlOf(el) === "radio"),
  option: (el) =>
    asked(/^(option|menuitem|treeitem|radio|checkbox)/.test(roleOf(el)), isCommand(el)) ||
    when(!controlOf(el), FIT.inert),
  menu: (el) =>
    asked(el.matches("[aria-haspopup],select,[role=menuitem],[role=combobox]"), isCommand(el)) ||
    when(!controlOf(el), FIT.inert),
  icon: (el) =>
    asked(isIconOnly(el) && isClickable(el), isCommand(el) || isPicture(el)) || when(isIconOnly(el), FIT.inert),
  image: (el) => asked(isPicture(el), isIconOnly(el) && isClickable(el)),
  heading: (el) => asked(closest(el, isHeading), !closest(el, isControl) && !closest(el, "nav") && looksLikeTitle(el)),
  columnheader: (el) => asked(closest(el, isHeaderCell), false),
  text: (el) => asked(!isControl(el), true),
};

const WANT_FITS = {
  click: (el) => asked(isCommand(el) || /checkbox|radio/.test(controlOf(el)), controlOf(el)) || FIT.inert,
  option: (el) => KIND_FITS.option(el),
  field: (el) =>
    asked(/text|date|combo|segments/.test(controlOf(el)), controlOf(el) && !/file|radio/.test(controlOf(el))) ||
    when(controlOf(el) === "select", FIT.usable),
  choice: (el) =>
    asked(/select|combo/.test(controlOf(el)), /list|text|date|segments|slider|color/.test(controlOf(el))) ||
    when(isCommand(el) && el.localName !== "label", FIT.inert),
  toggle: (el) => asked(/checkbox|radio/.test(controlOf(el)), isCommand(el) && checkedOf(el) !== null),
  file: (el) => asked(controlOf(el) === "file", isCommand(el)),
  expander: (el) => asked(expandedOf(el) !== null, isCommand(el)) || when(!controlOf(el), FIT.inert),
  any: (el) => asked(isClickable(el), true),
};

function fitOf(element, reading) {
  const byWant = (WANT_FITS[reading.want] ?? WANT_FITS.any)(element),
    byKind = KIND_FITS[reading.kind]?.(element);
  if (byKind === undefined) return byWant;
  if (FIELD_WANTS.has(reading.want)) return Math.min(byKind, byWant);
  return byWant && byKind;
}
