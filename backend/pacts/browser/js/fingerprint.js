// The evidence that a page object keeps about an element, and the same for everything that it could have become.

const HANDLER =
  /^(onclick|formaction|data-(action|command|cmd|event|handler|click|method|url|href|target|bs-target|track|analytics|tool|op|js)|hx-(get|post|put|patch|delete)|(ng|wire|phx|v-on|x-on|data-ng)[-:]click|@click|popovertarget)$/;
const MOST_NEIGHBOURS = 60,
  MOST_SURVEYED = 1500;

function digest(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16);
}

/** What draws the element's icon, whatever it is called. */
function lookOf(element) {
  const drawing = (part) => {
    const shape =
      part instanceof SVGElement
        ? ["d", "points", "cx", "r", "x1", "href", "xlink:href"].map((name) => attribute(part, name)).join("")
        : "";
    const generated = ["::before", "::after"]
      .map((side) => getComputedStyle(part, side).content.match(/^"(.+?)"/)?.[1] ?? "")
      .join("");
    const files = [attribute(part, "src"), styleOf(part).backgroundImage.replace("none", "")].map((file) =>
      file
        .split(/[?"]\)?$|\?/)[0]
        .split("/")
        .at(-1),
    );
    return shape + generated + files.join("") + (isIconFont(part) ? part.textContent : "");
  };
  const drawn = elementsIn(element).slice(0, 20).map(drawing).join("") + (hasIconText(element) ? textOf(element) : "");
  return drawn ? digest(drawn) : "";
}

function pathOf(element) {
  const step = (at) => {
    const twins = [...at.parentNode.children].filter((other) => other.localName === at.localName);
    return twins.length > 1 ? `${at.localName}:nth-of-type(${twins.indexOf(at) + 1})` : at.localName;
  };
  return lineage(element)
    .filter((at) => at !== document.documentElement)
    .reverse()
    .map(step)
    .join(" > ");
}

const isOffered = (element) =>
  (isClickable(element) || !!controlOf(element)) &&
  element.localName !== "label" &&
  !!surfaceOf(element) &&
  !element.matches("option,canvas") &&
  (isControl(element) || (!closest(element, isControl) && !elementsIn(element).some(isControl)));

function neighboursOf(element) {
  let around = [];
  for (const at of lineage(element)) {
    const controls = at.querySelectorAll("a,button,input,select,textarea,summary,[role],[onclick]").length;
    if (controls > 4 * MOST_NEIGHBOURS) break;
    around = [at];
  }
  const box = boxOf(element),
    others = around
      .flatMap(elementsIn)
      .filter((other) => other !== element && !holds(element, other) && !holds(other, element) && isOffered(other));
  const nearest = others.sort((a, b) => distance(box, boxOf(a)) - distance(box, boxOf(b))).slice(0, MOST_NEIGHBOURS);
  return [...new Set(nearest.map(labelOf).filter(Boolean))].sort();
}

const pageHeading = memo(() =>
  [...document.querySelectorAll("h1,h2")].filter(isShown).slice(0, 1).map(textOf).join(""),
);

function formOf(element) {
  const { form } = element;
  if (!isSubmit(element) || [...form.elements].filter((other) => isSubmit(other) && isShown(other)).length > 1)
    return "";
  const fields = [...form.elements]
    .filter((field) => controlOf(field) && field.name)
    .map((field) => field.name)
    .slice(0, 3);
  return attribute(form, "action").split("?")[0] || attribute(form, "id") || attribute(form, "name") || fields.join();
}

function printOf(element, isWhole) {
  const box = boxOf(surfaceOf(element) ?? element),
    control = controlOf(element),
    section = whereOf(element).match(/^under "(.*)"$/)?.[1];
  const context = lineage(element, 4).find(
    (at) => at.textContent.length > element.textContent.length + 3 && at.textContent.length < 2000,
  );
  const handlers = [...element.attributes]
    .filter(({ name, value }) => HANDLER.test(name) && value)
    .map(({ name, value }) => `${name}=${value.replace(/(?<=^.{120}).+/s, "…")}`);
  const href = attribute(element, "href"),
    name = attribute(element, "name"),
    isValued =
      /^(radio|checkbox|submit)$/.test(element.type) &&
      element.matches("button[value],[type=radio][value],[type=checkbox][value]");
  const label = labelOf(element);
  return {
    label: hasWords(label) || /\d/.test(label) ? label : "",
    tag: element.localName,
    role: roleOf(element),
    type: attribute(element, "type").toLowerCase(),
    control,
    id: attribute(element, "id"),
    test_id: testIdOf(element),
    name: name && isValued ? `${name}=${element.value}` : name,
    classes: [...element.classList].filter((each) => !STATE_CLASS.test(each)).slice(0, 6),
    href:
      !href || href[0] === "#" || element.origin !== location.origin
        ? href
        : element.pathname + element.search + element.hash,
    handler: handlers.join(" "),
    autocomplete: attribute(element, "autocomplete").replace(/^(on|off)$/, ""),
    form: formOf(element),
    look: control ? "" : lookOf(element),
    icons: isIconOnly(element) ? [...new Set(iconNames(element))].slice(0, 4) : [],
    worded: !isIconOnly(element),
    in_dialog: !!closest(element, AREA_KINDS.dialog.css),
    path: pathOf(element),
    box: [box.x + scrollX, box.y + scrollY, box.width, box.height].map(Math.round),
    near: context ? oneLine(captionText(context).replace(label, ""), 100) : "",
    heading: oneLine([...new Set([section, pageHeading()])].filter(Boolean).join(" / ")),
    neighbours: isWhole ? neighboursOf(element) : [],
    aria_name: oneLine(accessibleName(element), 200),
    language: document.documentElement.lang.slice(0, 2).toLowerCase(),
  };
}

const fingerprint = ({ id, isWhole }) => (elementWith(id).isConnected ? printOf(elementWith(id), isWhole) : null);

/** Every control in the reading's scope that could serve its purpose. A page with too many gives none: a part proves nothing. */
function survey({ readings: [reading] }) {
  const loose = { ...reading, kind: null };
  const collect = () =>
    within(reading.scopes, wholePage(), (region) =>
      regionElements(region)
        .filter((element) => isOffered(element) && fitOf(element, loose) > FIT.inert)
        .map((element) => plainly(element, "memory")),
    );
  const matches = document.body ? collect() : [];
  const found = (matches.length > MOST_SURVEYED ? [] : matches).map((match) => {
    const label = labelOf(match.element),
      stillFound = () => labelOf(match.element) === label && collect().some(({ element }) => element === match.element);
    return { ...describe(match, stillFound), print: printOf(match.element, false) };
  });
  return { found, frames: document.body ? framesFor([reading]) : [], counted: null, missingScope: null };
}

/** A selector for an <iframe>. */
function frameSelector({ id }) {
  const frame = elementWith(id),
    mark = ["title", "name", "id"].find((name) => /^[^\d]+$/.test(attribute(frame, name)));
  return mark ? `${frame.localName}[${mark}=${JSON.stringify(attribute(frame, mark))}]` : pathOf(frame);
}
