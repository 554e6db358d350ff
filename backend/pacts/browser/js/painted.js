// Canvases and pictures, whose contents only a screenshot can tell.

const MOST_SURFACES = 4;
// Text that scripts have drawn. It says when reading the pixels is worth it, never what they show now.
const drawnText = new Set();
for (const name of ["fillText", "strokeText"]) {
  wrap(CanvasRenderingContext2D.prototype, name, (call, args) => {
    if (drawnText.size < 2000) drawnText.add(String(args[0]));
    return call(...args);
  });
}
const drawn = () => [...drawnText].join("\n");

const isPainted = (element) =>
  (element.matches("canvas,object,embed,img[usemap]") ||
    (element.matches("img:not([alt]),img[alt=''],svg") &&
      !textOf(element) &&
      (isListening(element) || !!closest(element, "a,button")) &&
      boxOf(element).width > 2 * boxOf(element).height)) &&
  boxOf(element).width >= 40 &&
  boxOf(element).height >= 16 &&
  isShown(element) &&
  !isVeiled(element);

function surfaces({ readings }) {
  const isInScope = (reading, element) =>
    within(reading.scopes, wholePage(), (region) => (inRegion(region, element) ? [plainly(element)] : [])).length > 0;
  const area = (element) => boxOf(element).width * boxOf(element).height;
  return regionElements(wholePage())
    .filter(isPainted)
    .sort((a, b) => area(b) - area(a))
    .slice(0, MOST_SURFACES)
    .map((element) => ({
      id: register({ element }),
      scopes: readings.flatMap((reading, index) =>
        reading.scopes.length && isInScope(reading, element) ? [index] : [],
      ),
    }));
}

/** Where an element, or a spot within it, is in the viewport, once scrolled into it. */
function placeOf({ id, spot }) {
  const element = elementWith(id);
  const measure = () => {
    forget();
    const box = boxOf(element);
    return spot ? new DOMRect(box.x + spot[0], box.y + spot[1], spot[2], spot[3]) : box;
  };
  const isInView = (box) => box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
  if (!isInView(measure())) element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const box = measure(),
    parent = spot ? element : up(element),
    frame = boxOf(parent),
    rounded = (...numbers) => numbers.map(Math.round);
  return {
    size: rounded(box.width, box.height),
    parent: /^[a-z_-]+$/i.test(parent.id) ? `#${parent.id}` : pathOf(parent),
    in_parent: rounded(box.x - frame.x, box.y - frame.y),
    in_viewport: rounded(box.x, box.y),
    in_document: rounded(box.x + scrollX, box.y + scrollY),
  };
}

/** The places where a remembered picture could be. One that a labelled control now covers is no candidate. */
function spots({
  picture: {
    size: [width, height],
    parent,
    in_parent,
    in_viewport,
    in_document,
  },
}) {
  // A path leaves out a position where there was no choice, so it may fit several elements now.
  const holders = parent ? [...document.querySelectorAll(parent)].filter(isShown).slice(0, MOST_SURFACES) : [];
  holders[0]?.scrollIntoView({ block: "nearest", behavior: "instant" });
  const corners = [
    ...holders.map((holder) => [boxOf(holder).x + in_parent[0], boxOf(holder).y + in_parent[1]]),
    in_viewport,
    [in_document[0] - scrollX, in_document[1] - scrollY],
  ];
  const seen = new Set();
  return corners.flatMap((corner, index) => {
    const [x, y] = corner.map(Math.round),
      element = !seen.has(`${x} ${y}`) && elementAt(x + width / 2, y + height / 2);
    seen.add(`${x} ${y}`);
    if (!element || hasWords(labelOf(closest(element, isControl) ?? element)) || isVeiled(element)) return [];
    return [
      {
        id: register({ element }),
        where: index < holders.length ? "in its parent" : "",
        spot: [x - boxOf(element).x, y - boxOf(element).y, width, height].map(Math.round),
      },
    ];
  });
}

/** A closed root that the markup declared, handed over through the browser's debugging protocol. */
function adopt(root) {
  const isNew = !closedRoots.has(root.host);
  closedRoots.set(root.host, root);
  observe(root);
  return isNew;
}
