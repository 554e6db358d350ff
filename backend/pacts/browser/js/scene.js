// What the diagnosis needs to know about the page after a failure.

const CAPTCHA = /captcha|turnstile|challenge-(form|platform|stage)/i;

// Scripts call `checkValidity` as the user works. Only a form that was being sent counts.
let isSending = false;
onWindow("click", (event) => {
  isSending = event.composedPath().some((node) => node instanceof Element && isSubmit(node));
});
onWindow("keydown", ({ key }) => {
  isSending = key === "Enter";
});
onWindow("invalid", ({ target }) => {
  forget();
  if (isSending && !(leavingAt > actedAt)) tell("invalid", `${labelOf(target)}: ${target.validationMessage}`);
});
listen.call(window, "error", (event) => {
  if (!cause.byAction && actedAt && event.error) tell("background", String(event.error.message));
});

function hasHoles(all) {
  const isEmpty = (element) =>
    element.matches("select")
      ? element.options.length <= 1
      : element.matches("ul,ol,tbody,[role=list],[role=listbox],[role=rowgroup]") && !element.children.length;
  const isWaiting = (text) => /^(loading|please wait|fetching)\b.{0,30}$/i.test(tidy(text.data)) && isShown(text);
  return (
    all.some((element) => isEmpty(element) && isRendered(element) && !isChrome(element)) ||
    contentsOf(document.body).texts.some(isWaiting) ||
    areasOfKind("spinner", wholePage()).length > 0
  );
}

function scene() {
  if (!document.body) return { blank: true };
  const all = elementsIn(document.body),
    text = textOf(document.body),
    invalid = all.filter((element) => element.matches("[aria-invalid=true]") && isShown(element));
  const explained = (field) =>
    [
      labelOf(field),
      ...[...referredBy(field, "aria-errormessage"), ...referredBy(field, "aria-describedby")].map(textOf),
    ]
      .filter(Boolean)
      .join(": ");
  const controls = all.filter((element) => isControl(element) && isShown(element));
  return {
    title: document.title,
    heading: pageHeading(),
    text: text.slice(0, 1500),
    words: text.split(/\s+/).length,
    blank:
      !controls.length &&
      (!hasWords(text) || /^(loading|please wait)[^\n]{0,30}$/i.test(text)) &&
      !all.some((element) => isPicture(element) && isShown(element)),
    asks_password: controls.some((element) => element.type === "password") && controls.filter(controlOf).length <= 5,
    has_captcha: all.some(
      (element) =>
        CAPTCHA.test(hooksOf(element) + attribute(element, "src")) && isShown(element) && boxOf(element).width > 100,
    ),
    has_holes: hasHoles(all),
    had_effect: hadEffect(),
    messages: messages(),
    invalid_fields: invalid.map(explained),
  };
}

/** Every run of text in view with its box. Python looks for secrets in them, so that no secret is handed to the page. */
function patches() {
  const isInView = (box) => box.width > 0 && box.bottom > 0 && box.top < innerHeight;
  const patch = (text, box) => ({ text, box: [box.x, box.y, box.width, box.height] });
  const { texts, elements } = contentsOf(document.documentElement);
  const blocks = Map.groupBy(
    texts.filter((text) => isInView(boxOf(text))),
    (text) => closest(text, isBlock),
  );
  const fields = elements.filter(
    (element) => element.matches("input,textarea,select,canvas") && isInView(boxOf(element)),
  );
  const contents = (field) =>
    field.localName === "canvas" ? drawn() : `${valueOf(field)} ${attribute(field, "placeholder")}`;
  return [
    ...[...blocks.values()].map((run) => patch(run.map(({ data }) => data).join(""), union(run.map(boxOf)))),
    ...fields.map((field) => patch(contents(field), boxOf(field))),
  ];
}

function outline({ id }) {
  const box = boxOf(surfaceOf(elementWith(id)) ?? elementWith(id));
  return [box.x, box.y, box.width, box.height];
}
