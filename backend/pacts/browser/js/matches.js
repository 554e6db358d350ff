// The matches for a reading's own words, by what the step wants of its element.

const isSubmit = (element) =>
  element.matches("button,input") && /^(submit|image)$/.test(element.type) && !!element.form;
const plainly = (element, source = "name") => ({ element, grade: GRADE.exact, fit: FIT.asked, source });

function bySelector(selector, region) {
  if (selector.startsWith("marked=")) {
    const word = singular(selector.slice("marked=".length));
    const marks = (element) => [...hookWords(element), ...wordsOf(attribute(element, "aria-label"))].map(singular);
    return regionElements(region).filter((element) => !isPageLevel(element) && marks(element).includes(word));
  }
  if (/^\(?\.?\//.test(selector)) {
    const result = document.evaluate(selector, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: result.snapshotLength }, (_, at) => elementOf(result.snapshotItem(at))).filter(
      (element) => inRegion(region, element),
    );
  }
  return regionElements(region).filter((element) => element.matches(selector));
}

/** A field that has no label of its own, alone under a title: "the Request body box". */
function fieldsUnderTitle(reading, region) {
  const isUnlabelled = (field) =>
    controlOf(field) === "file" ||
    (!labelsOf(field).some(isShown) && !captionsOf(field).some((caption) => /:$/.test(caption)));
  return anchorsFor(phrase(reading.name), region, false)
    .filter(({ node, grade }) => grade >= GRADE.decorated && !closest(node, isControl))
    .flatMap(({ node }) => {
      if (!looksLikeTitle(node) && reading.want !== "file") return [];
      const roots = sectionOf(node),
        fields = roots
          .filter(isElement)
          .flatMap(fieldsIn)
          .filter((field) => fitOf(field, reading) >= FIT.usable);
      const typed = fields.filter((field) => fitOf(field, { ...reading, kind: null }) === FIT.asked),
        pool = typed.length ? typed : fields;
      if (roots.length === 1 && !pool.length && roots[0] === node) return [];
      if (!pool.length && !roots.some((root) => isElement(root) && fieldsIn(root).length)) return segmentedField(roots);
      const isCaptioned = (field) =>
        reading.want !== "file" &&
        captionsOf(field).some((caption) => !isHint(caption)) &&
        piecesOf(up(field)).length > 1 &&
        captionsOnSide("left", field, field).settled;
      return pool.length === 1 && isUnlabelled(pool[0]) && !isCaptioned(pool[0])
        ? [{ element: pool[0], grade: GRADE.loose, fit: FIT.usable, source: "caption" }]
        : [];
    });
}

const segmentedField = (roots) =>
  roots
    .filter((root) => isElement(root) && segmentsOf(root).length)
    .map((element) => ({ element, grade: GRADE.loose, fit: FIT.usable, source: "caption" }));

const LOGIN_WORDS = /user|e-?mail|login|account|phone|\bid\b/i;
const asksWho = (field) => LOGIN_WORDS.test(`${accessibleName(field) || captionsOf(field)} ${field.name}`);
const LOGIN_BUTTON = /^(log|sign) ?(me )?(in|on)( now)?$|^(submit|continue|next|enter|go)$/i;

/** The parts of a login form, known by their place around the password field. */
function loginParts(want, region) {
  const all = unveiled(regionElements(region).filter((element) => isControl(element) && surfaceOf(element)));
  const passwords = all.filter((element) => element.type === "password");
  const isSignUp = (field) =>
    attribute(field, "autocomplete") === "new-password" ||
    passwords.some((other) => other !== field && other.form && other.form === field.form);
  const own = passwords.length > 1 ? passwords.filter((field) => !isSignUp(field)) : passwords;
  if (want === "password") return own;
  const texts = all.filter(
    (element) => controlOf(element) === "text" && element.type !== "password" && !isSearchField(element),
  );
  const anchors = own.length ? own : texts.filter(asksWho);
  if (want === "username") {
    const before = (field) =>
      texts.filter((text) => all.indexOf(text) < all.indexOf(field) && text.form === field.form).slice(-3);
    const likeliest = (fields) =>
      fields.filter(asksWho).length ? fields.filter(asksWho).slice(-1) : fields.length === 1 ? fields : [];
    return own.length ? own.flatMap((field) => likeliest(before(field))) : anchors;
  }
  return anchors.flatMap((field) => {
    const after = all
      .slice(all.indexOf(field))
      .filter(
        (element) => isCommand(element) && (!field.form || holds(field.form, element) || element.form === field.form),
      );
    const worded = after.filter((element) => LOGIN_BUTTON.test(accessibleName(element)));
    return (worded.length ? worded : after.filter(isSubmit)).slice(0, worded.length ? 1 : undefined);
  });
}

function focused() {
  let element = document.activeElement;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element).activeElement;
  return element &&
    !element.matches("iframe,frame") &&
    (element !== document.body || element.isContentEditable) &&
    document.hasFocus()
    ? [element]
    : [];
}

function withoutName(reading, region) {
  const fits = (element) =>
    surfaceOf(element) &&
    (KIND_FITS[reading.kind]?.(element) ?? fitOf(element, reading)) === FIT.asked &&
    fitOf(element, reading);
  const isPlainKind =
    reading.kind === "heading"
      ? isHeading
      : reading.kind === "columnheader"
        ? isHeaderCell
        : (element) => isControl(element) || isPicture(element) || controlOf(element);
  const found = regionElements(region).filter((element) => isPlainKind(element) && fits(element));
  const buttons =
    reading.kind === "button" && !found.length
      ? regionElements(region).filter((element) => isCommand(element) && isShown(element))
      : [];
  return outermost([...found, ...buttons]).map((element) => plainly(element));
}

/** The matches for a reading's own words, its scopes aside. */
function direct(reading, region) {
  const { want, kind, name } = reading;
  if (reading.selector)
    return bySelector(reading.selector, region).map((element) => ({
      ...plainly(element, "selector"),
      suits: fitOf(element, reading) > FIT.inert,
    }));
  if (kind === "backdrop")
    return veilOver() ? atPoint([8, innerHeight / 2], region).filter(({ element }) => !isControl(element)) : [];
  if (reading.point) return atPoint(reading.point, region);
  if (reading.ordinal) return byOrdinal(reading, region);
  if (want === "focused") return focused().map((element) => plainly(element));
  if (/^(username|password|login)$/.test(want)) return loginParts(want, region).map((element) => plainly(element));
  if (want === "value" && name) return values(reading, region);
  if (want === "area" && kind !== "tab" && kind in KIND_FITS && kind !== "menu" && (name || kind === "image")) {
    return (name ? named : withoutName)({ ...reading, want: "any" }, region).map((match) => ({
      ...match,
      roots: [frameOf(match.element), ...panelsOf(match.element)],
    }));
  }
  if (want === "surroundings")
    return name
      ? named({ ...reading, want: "field" }, region)
          .filter(isVisible)
          .map(withSurroundings)
      : [];
  if (isAreaKind(kind) && !name && FIELD_WANTS.has(want)) return [];
  if (want === "area" || (isAreaKind(kind) && (!name || (/^(any|value)$/.test(want) && kind !== "menu"))))
    return areas(reading, region);
  if (RECORD_KINDS.has(kind) && want === "option")
    return areas(reading, region).map((row) => ({ ...row, element: openerOf(row.element, reading) }));
  if (!name) return withoutName(reading, region);
  const matches = named(reading, region).filter(({ element }) => want !== "option" || element.localName !== "option");
  if (want === "option") matches.push(...nativeOptions(phrase(name), region));
  if (
    want === "click" &&
    !matches.some(isVisible) &&
    region.roots.length === 1 &&
    roleOf(elementOf(region.roots[0])) === "row"
  )
    return cellOpeners(reading, region);
  const wantsField = FIELD_WANTS.has(want) || /^(field|textarea|dropdown|slider)$/.test(kind ?? "");
  return wantsField && !matches.some((match) => isVisible(match) && match.fit > FIT.inert)
    ? [...matches, ...fieldsUnderTitle(reading, region)]
    : matches;
}

/** "The customer name in the first row": what opens the row's cell in that column. */
function cellOpeners(reading, region) {
  const column = phrase(reading.name.replace(/ (name|value|number|link)$/i, ""));
  const cells = [...cellsTitled(phrase(reading.name), region), ...cellsTitled(column, region)];
  return cells.map((match) => ({
    ...match,
    grade: GRADE.loose,
    fit: FIT.usable,
    element: openerOf(match.element, reading),
  }));
}

/** A point that the step gives: within its scope where it has one, else in the viewport. */
function atPoint([x, y], region) {
  const origin = region.roots[0] === document.documentElement ? { x: 0, y: 0 } : boxOf(region.roots[0]);
  const element = elementAt(origin.x + x, origin.y + y);
  if (!element || window !== window.top) return [];
  return [
    {
      ...plainly(element, "point"),
      spot: [origin.x + x - boxOf(element).x, origin.y + y - boxOf(element).y, 0, 0].map(Math.round),
    },
  ];
}

/** A field with its caption, hint and error text: as much around it as holds no other field. */
function withSurroundings(match) {
  const own =
    lineage(match.element, CAPTION_LEVELS)
      .filter((at) => !isPageLevel(at) && fieldsIn(at).length <= 1)
      .at(-1) ?? match.element;
  const siblings = [...kids(up(own))],
    after = siblings.slice(siblings.indexOf(own) + 1);
  const end = after.findIndex((node) => isElement(node) && (fieldsIn(node).length || node.matches("label,button")));
  const roots = [
    own,
    ...(own === match.element || own.localName === "label" ? after.slice(0, end < 0 ? 2 : end) : []),
    ...referredBy(match.element, "aria-describedby"),
  ];
  return { ...match, roots, value: shownText(roots, false) };
}

/** Native dropdowns and lists that offer the option. The match is the dropdown. */
function nativeOptions(wanted, region) {
  return regionElements(region)
    .filter((element) => element.localName === "select" && isShown(element))
    .map((element) => ({
      element,
      source: "text",
      fit: FIT.asked,
      grade: Math.max(0, ...[...element.options].map((option) => gradeOf(wanted, option.label, "text"))),
    }))
    .filter((match) => match.grade);
}
