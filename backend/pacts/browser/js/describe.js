// Turns a match into the plain facts that Python decides on, and keeps the element for the action that follows.

// Ids differ between documents, so one from before a navigation can never name another element after it.
const DOCUMENT_ID = Math.random().toString(36).slice(2, 8);
const MOST_JUDGED = 2000;
const ids = new WeakMap(),
  judged = new Map();
let nextId = 0,
  calls = 0;

function register(entry) {
  if (!ids.has(entry.element)) ids.set(entry.element, `${DOCUMENT_ID}-${nextId++}`);
  const id = ids.get(entry.element);
  const known = judged.get(id);
  judged.delete(id);
  // One look may find an element under several readings. The first is the strongest.
  judged.set(id, known?.call === calls && known.stillFound ? known : { ...entry, call: calls, version: domVersion() });
  if (judged.size > MOST_JUDGED) judged.delete(judged.keys().next().value);
  return id;
}

function labelOf(element) {
  if (!controlOf(element))
    return oneLine(
      (hasWords(textOf(element)) && textOf(element)) ||
        accessibleName(element) ||
        textOf(element) ||
        element.textContent,
    );
  const label = labelsOf(element).find(isShown);
  const caption = surfaceOf(element) && !label ? captionsOf(element).findLast(hasWords) : "";
  return oneLine((label && captionText(label)) || accessibleName(element) || caption || columnTitle(element)).replace(
    /\s*[:*]+$/,
    "",
  );
}

/** Where the element is, as a step would say it. */
function whereOf(element) {
  const record = up(element) && closest(up(element), isRecord);
  const lead = (holder) =>
    contentsOf(holder).texts.find((text) => isShown(text) && !holds(element, text) && hasWords(text.data));
  if (record && lead(record)) return `in the row for "${oneLine(lead(record).data, 40)}"`;
  if (closest(element, AREA_KINDS.dialog.css)) return "in the dialog";
  const landmark = ["sidebar", "navigation", "footer", "header"].find((kind) => closest(element, AREA_KINDS[kind].css));
  if (landmark) return `in the ${landmark}`;
  for (const branch of lineage(element, 8)) {
    const siblings = up(branch) ? childElements(up(branch)) : [];
    const before = siblings.slice(Math.max(0, siblings.indexOf(branch) - 30), siblings.indexOf(branch)).reverse();
    const title = before.find((node) => (isHeading(node) || node.matches("legend,caption")) && isShown(node));
    if (title) return `under "${oneLine(textOf(title), 40)}"`;
    const beside = !controlOf(element) && branch !== element && boxOf(branch).height < 60 && lead(branch);
    if (beside && !closest(beside, isControl)) return `next to "${oneLine(beside.data, 40)}"`;
  }
  return "";
}

/** A key that controls share when using any one of them does the very same thing. */
function effectOf(element) {
  if (isSubmit(element) && element.name)
    return `submit ${register({ element: element.form })} ${element.name}=${element.value}`;
  const href = attribute(element, "href");
  if (
    roleOf(element) !== "link" ||
    /^(#!?|javascript:.*|)$/.test(href) ||
    element.hasAttribute("onclick") ||
    (Object.keys(element.dataset).length > 0 && href[0] === "#")
  )
    return "";
  const record = /^#[^/]/.test(href) && !isChrome(element) ? (closest(element, isRecord) ?? up(up(element))) : null;
  return `link ${element.href} ${record ? register({ element: record }) : ""}`;
}

const LAYERS = "dialog,[role=dialog],[role=alertdialog],[role=menu],[role=listbox],:popover-open";
const LAYER_HOOKS = wordSet("menu dropdown popover popup modal dialog suggestions autocomplete");

/** Whether the element lies in a menu or dialog that the last action opened. */
function isInFreshLayer(element) {
  const layer = closest(
    element,
    (at) => (at.matches(LAYERS) && at.localName !== "select") || (isFloating(at) && hasHook(at, LAYER_HOOKS)),
  );
  return (
    !!layer &&
    actedAt > 0 &&
    (lineage(layer, 4).some((at) => !isPageLevel(at) && wasTouched(at)) || childElements(layer).some(wasTouched))
  );
}

/** Headings, captions and prose are for reading. A person would not expect a click on them to do anything. */
const isProse = (element) =>
  !!closest(element, (at) => isHeading(at) || at.matches("p,label,legend,caption,dt,th,title")) &&
  !lineage(element, 6).some(isListening);

function describe(match, stillFound) {
  const { element } = match,
    surface = match.surface ?? surfaceOf(element),
    visible = !!match.roots?.some(isShown) || isVisible(match);
  const id = register({
      element,
      surface: match.surface,
      roots: match.roots,
      allowsInner: match.allowsInner,
      stillFound,
    }),
    control = controlOf(element) || (segmentsOf(element).length && match.source === "caption" ? "segments" : "");
  const box = boxOf(surface ?? element),
    isSmall = element.textContent.length < 20000;
  const roots = match.source === "ordinal" && control ? null : match.roots;
  const value =
    match.value ??
    (roots && !(control && roots.length === 1 && control !== "list" && !isListBox(element))
      ? shownText(roots, true)
      : isSmall || control
        ? valueOf(element)
        : "");
  return {
    id,
    reading: match.reading ?? 0,
    grade: match.grade,
    fit: match.fit,
    source: match.source,
    role: roleOf(element),
    tag: element.localName,
    type: attribute(element, "type").toLowerCase(),
    control,
    label: labelOf(element),
    where: visible ? whereOf(element) : "",
    value,
    box: [box.x, box.y, box.width, box.height].map(Math.round),
    visible,
    enabled: !isDisabled(element),
    typable: isTypable(element),
    readonly: isReadOnly(element),
    required: element.matches("[required],[aria-required=true]"),
    checked: checkedOf(element),
    expanded: expandedOf(element),
    focused: focused().some((at) => holds(element, at)),
    veiled: visible && isVeiled(elementOf(surface ?? element)),
    prose: match.fit === FIT.inert && isProse(element),
    spot: match.spot,
    suits: match.suits ?? true,
    layered: isInFreshLayer(element),
    effect: effectOf(element),
    in_edited_form: roleOf(element) === "button" && !!element.form && element.form === lastEdited?.form,
    frames: (match.roots ?? [])
      .filter(isElement)
      .flatMap(elementsIn)
      .filter((at) => at.matches("iframe,frame") && isShown(at))
      .map((at) => register({ element: at })),
  };
}
