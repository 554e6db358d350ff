// What a field holds, and the value that stands beside a caption ("Total: $10").

function valueOf(element) {
  const control = controlOf(element);
  if (control === "select") return [...element.selectedOptions].map((option) => tidy(option.label)).join("\n");
  if (editorIn(element)) return editorIn(element).innerText.trim();
  if (control === "file") return [...element.files].map((file) => file.name).join("\n");
  if (control === "segments")
    return segmentsOf(element)
      .map((box) => box.value ?? tidy(box.textContent))
      .join(element.querySelector("[role=spinbutton]") ? "/" : "");
  if (control === "list")
    return elementsIn(element)
      .filter((at) => roleOf(at) === "option" && checkedOf(at))
      .map(textOf)
      .join("\n");
  if (control === "combo") return element.value || comboText(element);
  if (element.matches("input,textarea,progress,meter")) return String(element.value);
  if (/slider|spinbutton|progressbar/.test(roleOf(element)) && element.hasAttribute("aria-valuenow"))
    return attribute(element, "aria-valuenow");
  return element.isContentEditable ? element.innerText.trim() : shownText([element], true);
}

function comboText(element) {
  const isExtra = (at) =>
    at.matches("label,[role=listbox]") || (at !== element && at.matches("button,svg") && !hasWords(textOf(at)));
  const inner = element.querySelector("input");
  return (
    inner?.value ||
    asLines(readText(isTypable(element) ? frameOf(element) : element, (at) => (isExtra(at) ? " " : null)))
  );
}

// What the test typed is not something that the application shows.
const typedIn = new WeakSet();

/** The text that a person reads in these nodes. Editable fields count only `withFields`, and never where typed in. */
function shownText(nodes, withFields) {
  const veil = veilOver(),
    isCurtained = veil && alphaOf(styleOf(veil).backgroundColor) > 0.95;
  const instead = (element) => {
    if (isCurtained && !holds(element, veil) && !element.children.length && isVeiled(element)) return " ";
    if (typedIn.has(element)) return " ";
    if (element.localName === "select")
      return isShown(element) ? (isListBox(element) ? null : ` ${valueOf(element)} `) : " ";
    if (!element.matches("input,textarea")) return null;
    const counts = withFields || element.readOnly || element.disabled;
    const isPlain = /text|date|combo/.test(controlOf(element)) && element.type !== "password";
    return isShown(element) ? ` ${buttonValue(element) || (counts && isPlain ? element.value : "")} ` : " ";
  };
  return asLines(nodes.map((node) => readText(node, instead, true)).join(""));
}

/** What follows a caption: the rest of its line, or else the next block. */
function valueBeside(caption) {
  const title = closest(caption, isHeading);
  let head = caption;
  while (up(head) && !isPageLevel(up(head)) && shownText([up(head)], true) === shownText([head], true)) head = up(head);
  const siblings = [...kids(up(head))].filter(
    (node) => (isShown(node) && shownText([node], true)) || node.localName === "br",
  );
  const after = siblings.slice(siblings.indexOf(head) + 1);
  if ((title && hasWords(shownText(sectionOf(caption).slice(1), true))) || (title && sectionOf(caption).length === 1)) {
    const roots = sectionOf(caption),
      lines = shownText(roots, true).split("\n");
    return { roots, value: lines.slice(lines.indexOf(textOf(title)) + 1).join("\n") };
  }
  // "12 Followers 48 Following": a line that opens with a figure has each figure before its caption.
  const isFigure = (node) => /^[\p{Sc}\d][\d.,]*[kKmM%]?$/u.test(shownText([node], true)),
    before = siblings[siblings.indexOf(head) - 1];
  if (before && isFigure(before) && isFigure(siblings[0]) && !isFigure(siblings.at(-1)) && !isCell(elementOf(before)))
    return { roots: [before], value: shownText([before], true) };
  if (!after.length)
    return siblings.length === 2 && !/:$/.test(textOf(head))
      ? { roots: [siblings[0]], value: shownText([siblings[0]], true) }
      : null;
  if (isBlock(head) || isBlock(after[0]) || after[0].localName === "br") {
    // In a grid, the captions may all come before the values.
    const blocks = after.filter((node) => node.localName !== "br");
    const isCaptionToo =
      blocks.length > 2 &&
      alike(head, blocks[0]) &&
      isElement(head) &&
      head.className &&
      !isCell(head) &&
      sameLine(boxOf(head), boxOf(blocks[0]));
    const next = isCaptionToo ? (blocks.find((node) => SIDES.above(boxOf(node), boxOf(head))) ?? blocks[0]) : blocks[0];
    const isOwn = next && !(isElement(next) && next.matches("dt")) && distance(boxOf(head), boxOf(next)) < innerWidth;
    return isOwn ? { roots: [next], value: shownText([next], true) } : null;
  }
  const end = after.findIndex(
    (node, at) =>
      isBlock(node) ||
      node.localName === "br" ||
      (at > 0 && (/:$/.test(textOf(node)) || (isElement(node) && isControl(node)))),
  );
  const roots = end < 0 ? after : after.slice(0, end),
    all = [...kids(up(head))];
  return {
    roots,
    value: shownText(all.slice(all.indexOf(roots[0]), all.indexOf(roots.at(-1)) + 1), true).replace(/^[:=]\s*/, ""),
  };
}

/** "Total: $10" and "Order number is A-17", where caption and value are one text. */
function valuesInline(wanted, region) {
  const gap = "[\\0-/:-@[-`{-\\xbf\\u0300-\\u036f\\u2000-\\u2bff\\u3000-\\u303f]{0,40}",
    letters = [...wanted.words.join("")].map((letter) => letter.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const lead = new RegExp(
    `(?:^|[.|·,] )(?:your |the )?${letters.join(gap)}` +
      `(?:\\s*\\([^)]*\\))?(?:\\s*[:=]\\s*| is:? | (?=[#\\p{Sc}\\d]))(.+?)(?:\\.$|[.,] | [|·] |$)`,
    "imu",
  );
  return textSeeds(wanted, region)
    .filter((seed) => inRegion(region, seed) && isShown(seed))
    .flatMap((seed) => {
      const line = closest(seed, (at) => !!separatorAround(at)) ?? up(seed);
      const source = lead.test(textOf(up(seed))) ? up(seed) : line,
        value = textOf(source).match(lead)?.[1];
      return value ? [{ element: source, value, grade: GRADE.decorated, fit: FIT.usable, source: "caption" }] : [];
    });
}

function cellsTitled(wanted, region) {
  const tables = new Set(
    [...region.roots.map((root) => closest(root, isTable)), ...regionElements(region).filter(isTable)].filter(Boolean),
  );
  return [...tables].flatMap(headersOf).flatMap((header) => {
    const grade = gradeOf(wanted, textOf(header), "text");
    return grade
      ? cellsUnder(header)
          .filter((cell) => inRegion(region, cell))
          .map((element) => ({ element, grade, source: "caption" }))
      : [];
  });
}

/** Everything that holds a value under the reading's name. */
function values(reading, region) {
  const wanted = phrase(reading.name),
    { kind } = reading;
  if (kind && kind !== "text" && kind !== "cell" && kind !== "column" && !isAreaKind(kind)) {
    const controls = named({ ...reading, want: "any" }, region).filter(({ element }) => element.files?.length !== 0);
    if (kind !== "field" || controls.some(isVisible)) return controls;
  }
  const cells = cellsTitled(wanted, region),
    isTabular = kind === "cell" || kind === "column";
  const titled = cells.map((match) => ({ ...match, fit: isTabular || cells.length === 1 ? FIT.asked : FIT.inert }));
  const isWholeColumn =
    kind === "column" && cells.length > 1 && reading.scopes.every((scope) => scope.relation === "in");
  if (isWholeColumn) return [{ ...titled[0], roots: cells.map(({ element }) => element) }];
  if (isTabular && cells.length) return titled;
  if (kind && isAreaKind(kind)) return areas(reading, region);
  const fields = named({ ...reading, kind: null, want: "field" }, region).filter(
    (match) => !/checkbox/.test(controlOf(match.element)),
  );
  const captions = anchorsFor(wanted, region, false).filter(
    ({ node, grade }) =>
      grade >= GRADE.decorated &&
      !closest(node, (at) => isControl(at) || isHeaderCell(at) || (at.localName === "label" && at.control)),
  );
  const beside = captions
    .map(({ node, grade }) => ({ grade, ...valueBeside(node) }))
    .filter(({ roots }) => roots)
    .map((found) => ({ ...found, element: elementOf(found.roots[0]), fit: FIT.usable, source: "caption" }));
  const inline = valuesInline(wanted, region).filter(
    ({ element }) => !captions.some(({ node }) => holds(element, node)),
  );
  // A drawn dropdown shows the value of the hidden one that it stands for.
  if (fields.some((match) => !isVisible(match)))
    fields.push(...named({ ...reading, kind: null, want: "choice" }, region).filter((match) => match.allowsInner));
  const found = [...fields.map((match) => ({ ...match, fit: FIT.asked })), ...titled, ...beside, ...inline];
  return found.some(isVisible) ? found : [...found, ...valuesByMarkup(wanted, reading, region)];
}

const COUNTER_WORDS = wordSet("badge count counter total number indicator");

/** Things that only their markup names, and controls that show a value in their own label: "Cart (2)". */
function valuesByMarkup(wanted, reading, region) {
  const key = keyOf(wanted.words),
    hasKey = (element) =>
      element.hasAttributes() &&
      [attribute(element, "id"), testIdOf(element), attribute(element, "aria-label"), ...element.classList].some(
        (hook) => hook && keyOf(identifierWords(hook)) === key,
      );
  const hooked = outermost(
    regionElements(region).filter((element) => hasKey(element) && isShown(element) && !isPageLevel(element)),
  );
  if (hooked.length) return hooked.map((element) => ({ element, grade: GRADE.loose, fit: FIT.usable, source: "hook" }));
  const owner = wanted.words.filter((word) => !COUNTER_WORDS.has(word)),
    isCounter = owner.length > 0 && owner.length < wanted.words.length;
  const controls = named(
    { ...reading, name: isCounter ? owner.join(" ") : reading.name, kind: null, want: "any" },
    region,
  ).filter((match) => isClickable(match.element));
  const counters = controls.map((match) => ({ ...match, value: textOf(match.element).match(/\d[\d,.]*/)?.[0] ?? "" }));
  if (isCounter && counters.length) return counters;
  return controls.length ? controls : hookedAreas(wanted, null, region);
}
