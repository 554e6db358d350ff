// While recording: what a person has pointed at, and the words and places by which a step might name it.

const KIND_WORDS = {
  button: "button",
  link: "link",
  tab: "tab",
  checkbox: "checkbox",
  switch: "switch",
  radio: "radio button",
  slider: "slider",
  option: "option",
  menuitem: "menu item",
  columnheader: "column header",
  heading: "heading",
  img: "image",
};

/** The dropdown whose box holds the element, where that is a wrapper or an arrow beside the real control. */
function dropdownAround(hit) {
  const holder = lineage(hit, 4).find((at) => fieldsIn(at).length && boxOf(at).height < 120);
  const [field, other] = holder ? fieldsIn(holder) : [];
  return field && !other && controlOf(field) === "combo" && holds(frameOf(field), hit) ? field : null;
}

/** A drawn slider's thumb and track lie beside the input that holds its value. */
function sliderAround(hit) {
  const holder = lineage(hit, 4).find((at) => at.querySelector("[type=range],[role=slider]"));
  const sliders = holder && boxOf(holder).height < 80 ? holder.querySelectorAll("[type=range],[role=slider]") : [];
  return sliders.length === 1 ? sliders[0] : null;
}

function meantBy(hit) {
  if (hit.closest("select")) return hit.closest("select");
  const group = lineage(hit, 4).find((at) => controlOf(at) === "segments");
  if (group && !closest(hit, "button")) return group;
  const control = closest(hit, isControl),
    label = closest(hit, "label");
  if (control && (!label || holds(label, control))) {
    const isArrow =
      roleOf(control) === "button" && !hasWords(textOf(control)) && !/clear|remove/i.test(labelOf(control));
    return (isArrow && dropdownAround(control)) || control;
  }
  if (label?.control) return label.control;
  const editor = hit.isContentEditable && lineage(hit).findLast((at) => at.isContentEditable);
  return editor || dropdownAround(hit) || sliderAround(hit) || closest(hit, "svg") || hit;
}

function namesOf(element, hit) {
  const lines = controlOf(element) ? [] : textOf(element).split("\n");
  const isLong = lines.length > 1 || labelOf(element).endsWith("…");
  const names = [
    ...(isLong ? [textOf(hit).split("\n")[0], ...lines.slice(0, 2)] : []),
    labelOf(element).replace(/\s*\(\d+\)$/, ""),
    accessibleName(element),
    attribute(element, "placeholder"),
    attribute(element, "title"),
    controlOf(element) ? columnTitle(element) : "",
  ].map((name) =>
    tidy(name)
      .replace(/\s*[:*]+$/, "")
      .replace(/^(.+) \1$/, "$1"),
  );
  return [...new Set(names.filter((name) => name && name.length <= 80 && !name.endsWith("…")))].slice(0, 4);
}

/** Each is the kind of a scope and its name. The likeliest come first. */
function scopesAround(element) {
  const places = [],
    isWord = (text) => isShown(text) && !holds(element, text) && /[\p{L}\d]{2}/u.test(text.data);
  const leads = (holder) =>
    contentsOf(holder)
      .texts.filter((text) => isWord(text) && !closest(text, "button,select") && tidy(text.data).length <= 60)
      .sort((a, b) => hasWords(b.data) - hasWords(a.data))
      .slice(0, 3)
      .map((text) => tidy(text.data));
  const record = up(element) && closest(up(element), isRecord);
  if (record && !isChrome(record) && roleOf(record) !== "row" && leads(record).length)
    places.push(["item", leads(record)[0]]);
  if (record && !isChrome(record)) places.push(...leads(record).map((text) => ["row", text]));
  if (closest(element, AREA_KINDS.dialog.css)) places.push(["part", "dialog"]);
  const holders = lineage(element, 14).slice(1);
  for (const holder of holders.filter((at) => !isPageLevel(at))) {
    const isTitle = (at) =>
      (isHeading(at) || at.matches("legend,caption,summary")) && isShown(at) && !holds(at, element);
    const title = elementsIn(holder).findLast(
      (at) => isTitle(at) && at.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
    if (title && places.push(["under", tidy(textOf(title).split("\n").at(-1)).slice(0, 60)])) break;
  }
  const where = whereOf(element).match(/^(under|next to) "(.*)"$/);
  if (where) places.push([where[1] === "under" ? "under" : "near", where[2]]);
  for (const kind of ["sidebar", "navigation", "footer", "header", "menu"])
    if (closest(element, AREA_KINDS[kind].css)) places.push(["part", kind]);
  const beside = holders.find((at) => !isPageLevel(at) && leads(at).length);
  if (beside) places.push(...leads(beside).map((text) => ["near", text]));
  // One of several alike panels is known by the words at its top.
  const isOneOfSeveral = (at) =>
    !isPageLevel(at) && childElements(up(at)).some((other) => other !== at && alike(other, at));
  for (const panel of lineage(element, 16).slice(1).filter(isOneOfSeveral).slice(0, 3)) {
    const words = contentsOf(panel)
      .texts.filter(isWord)
      .slice(0, 5)
      .map((text) => tidy(text.data));
    const titles = words.filter((text) => /^\p{L}.* /u.test(text) && text.length <= 60);
    places.push(...titles.slice(0, 2).map((text) => ["under", text]));
  }
  return places;
}

function subjectAt(hit) {
  forget();
  const element = meantBy(hit),
    control = controlOf(element),
    role = roleOf(element),
    box = boxOf(surfaceOf(element) ?? element);
  const shapes = isIconOnly(element) || element.matches("svg,img,i") ? iconNames(element) : [];
  const active = referredBy(element, "aria-activedescendant")[0];
  return {
    id: register({ element }),
    hit: register({ element: hit }),
    names: namesOf(element, hit),
    icons: [...new Set(shapes)].slice(0, 3),
    kind: KIND_WORDS[role] ?? (/select|combo|list/.test(control) ? "dropdown" : control ? "field" : ""),
    role,
    control,
    places: scopesAround(element),
    selector: /^[a-z_-]+$/i.test(element.id) ? `#${element.id}` : pathOf(element),
    box: [box.x, box.y, box.width, box.height],
    value: control ? valueOf(element) : oneLine(textOf(hit).split("\n")[0], 200),
    checked: checkedOf(element),
    is_secret: element.type === "password" || /password/.test(attribute(element, "autocomplete")),
    is_painted: hit.matches("canvas"),
    is_fresh:
      isInFreshLayer(element) || (actedAt > 0 && lineage(element, 8).some((at) => !isPageLevel(at) && wasTouched(at))),
    captions: !control && !effectOf(element) ? lineage(element, 3).flatMap(captionsOf).filter(hasWords).slice(-1) : [],
    highlighted: active && expandedOf(element) ? labelOf(active) : "",
  };
}

/** Whether acting on the element that a step's words found is acting where the person did. */
function reaches({ id, subject, hit }) {
  const entry = judged.get(id),
    [meant, pointed] = [subject, hit].map(elementWith);
  if (!meant || !pointed) return false;
  if (entry.element === meant || (effectOf(meant) && effectOf(meant) === effectOf(entry.element))) return true;
  return !controlOf(meant) && holds(entry.element, pointed) && accepts(entry, pointed);
}
