// The words that people use for an icon, and the traces of its name in the markup.

// `shapes` describe the picture; `meanings` say what it does.
const ICONS = [
  ["trash|trash can|bin|garbage|dustbin|🗑", "delete|remove"],
  ["pencil|pen|pen to square|✏|✎", "edit|change|rename"],
  ["plus|+|＋|➕", "add|new|create|increase"],
  ["minus|dash|-|➖", "decrease|subtract"],
  ["gear|cog|cogs|cogwheel|⚙", "settings|preferences|options|setting"],
  ["x|cross|times|xmark|x mark|×|✕|✖|✗|⨯", "close|dismiss"],
  ["magnifier|magnifying glass|lens|🔍|🔎", "search|find"],
  ["hamburger|burger|bars|three lines|☰|≡", "menu|open menu|toggle navigation"],
  [
    "three dots|three dot|dots|kebab|ellipsis|meatballs|more vert|more horiz|⋮|⋯|...",
    "more|more actions|more options|actions|options|overflow",
  ],
  ["shopping cart|cart|trolley|shopping bag|bag|basket|shopping basket|🛒", "cart"],
  ["bell|🔔", "notifications|notification|alerts"],
  ["person|user|avatar|account circle|👤", "profile|account"],
  ["eye|visibility|👁", "view|show|preview|reveal"],
  ["heart|♥|♡|❤", "like|favourite|favorite"],
  ["star|★|☆|⭐", "favourite|favorite"],
  ["house|🏠", "home"],
  ["printer|🖨", "print"],
  ["floppy|floppy disk|disk|💾", "save"],
  ["funnel", "filter"],
  ["envelope|✉", "mail|email"],
  ["question mark|question|?", "help"],
  ["i|ℹ|ⓘ", "info|information"],
  ["paperclip|clip|📎", "attach|attachment"],
  ["tick|check|checkmark|check mark|✓|✔", "confirm|done|ok|save"],
  ["calendar|📅", "date"],
  ["padlock|🔒", "lock"],
  ["circular arrow|↻|⟳", "refresh|reload|sync"],
  ["clipboard|content copy", "copy"],
  ["paper plane", "send|submit"],
  [
    "right arrow|arrow right|chevron right|angle right|arrow forward|→|›|>|▶",
    "next|forward|right|next page|next month",
  ],
  [
    "left arrow|arrow left|chevron left|angle left|arrow back|←|‹|<|◀",
    "previous|back|prev|left|previous page|previous month",
  ],
  ["arrow|chevron|caret|triangle|arrow down|chevron down|caret down|arrow up|chevron up|arrow drop down|▾|▼|▴|▲", ""],
  ["up arrow|arrow up|chevron up|↑|▲", "up"],
  ["down arrow|arrow down|chevron down|caret down|↓|▼", "down"],
].map(([shapes, meanings]) => ({ shapes: shapes.split("|"), meanings: meanings.split("|").filter(Boolean) }));
const ICON_NOISE = wordSet(
  "fa fas far fab bi mdi md ti ri pi la el ion glyphicon octicon anticon lucide feather material icon icons ico " +
    "keyboard image svg png gif img btn button outline outlined solid fill filled line round rounded regular sharp o alt lg sm fw circle vertical horizontal v h",
);

/** Each name that the markup gives to the picture in an element. */
const iconNames = memo((element) => {
  const names = [];
  for (const part of elementsIn(element)
    .slice(0, 12)
    .filter((at) => at.localName === "use" || isShown(at))) {
    const file = attribute(part, "src").startsWith("data:")
      ? ""
      : attribute(part, "src").split("?")[0].split("/").at(-1);
    const symbol =
      part.localName === "use" ? (attribute(part, "href") || attribute(part, "xlink:href")).split("#").at(-1) : "";
    const stated = ["data-icon", "data-lucide", "data-feather", "icon", "name", "alt"].map((name) =>
      attribute(part, name),
    );
    names.push(...part.classList, file, symbol, testIdOf(part), ...stated, isIconFont(part) ? part.textContent : "");
  }
  const cleaned = names.map((name) =>
    identifierWords(name)
      .filter(
        (word, at, all) =>
          !ICON_NOISE.has(word) &&
          !/^\d/.test(word) &&
          // Each library has its own two-letter prefix.
          !(at === 0 && all.length > 1 && word.length === 2 && !/^(up|no|on|in)$/.test(word)),
      )
      .join(" "),
  );
  return [
    ...cleaned.filter((name) => name.length > 1 || name === "x"),
    ...(hasIconText(element) ? [fold(textOf(element))] : []),
  ].filter(Boolean);
});

const hasIconText = (element) => !/[\p{L}]{2}|[^\0-\x7f](?<=\p{L})/u.test(textOf(element));
const isIconOnly = (element) =>
  !controlOf(element) &&
  hasIconText(element) &&
  !buttonValue(element) &&
  !/\d/.test(textOf(element).replace(/^\d{1,2}$/, ""));

const isShape = (wanted) => ICONS.some(({ shapes }) => shapes.includes(wanted.words.join(" ") || wanted.symbols));

// A bare "+" or "›" serves many purposes on one page, so these words need "icon" or a scope to mean it.
const VAGUE_MEANINGS = wordSet("add new create next previous back forward confirm done ok save view show");

function iconGrade(wanted, element, saidIcon, isScoped) {
  const said = wanted.words.join(" ") || wanted.symbols,
    names = iconNames(element),
    label = fold(accessibleName(element));
  const families = ICONS.filter(({ shapes, meanings }) => shapes.includes(said) || meanings.includes(said));
  const describes = isShape(wanted);
  // A picture speaks for a labelled control only when the step describes the picture.
  if (hasWords(label) && label.length > 1 && !saidIcon && !describes) return GRADE.none;
  if (names.includes(said)) return isIconOnly(element) || saidIcon ? GRADE.part : GRADE.loose;
  if (VAGUE_MEANINGS.has(said) && !saidIcon && !isScoped) return GRADE.none;
  const kin = families.flatMap(({ shapes, meanings }) => [...shapes, ...meanings]);
  if (kin.some((word) => names.includes(word) || label === word)) return GRADE.loose;
  const opensLabel = (word) => label.startsWith(`${word} `) && !/\ball\b/.test(label);
  return (describes || saidIcon) && isIconOnly(element) && [said, ...(describes ? kin : [])].some(opensLabel)
    ? GRADE.loose
    : GRADE.none;
}

/** Everything in a region that a person would call an icon. A word that is no icon word needs to be in its markup. */
function iconsIn(region, wanted, saidIcon) {
  const said = wanted.words.join(" ") || wanted.symbols;
  const isIconWord = saidIcon || ICONS.some(({ shapes, meanings }) => shapes.includes(said) || meanings.includes(said));
  const pool = isIconWord
    ? regionElements(region)
    : attributeSeeds(wanted, region, ["class", "data-icon", "data-lucide", "src"]);
  const isGlyph = (element) =>
    !element.children.length && /^\s*[^\p{L}\d\s]{1,3}\s*$|^\s*[xXi]\s*$/u.test(element.textContent);
  const pictures = pool.filter(
    (element) =>
      element.matches("svg,img,i,[class*=icon]") ||
      isGlyph(element) ||
      (element.matches("a,button,[role=button]") && !/\p{L}{2}/u.test(element.textContent)),
  );
  const owner = (picture) =>
    lineage(picture, 4).find(isControl) ??
    lineage(picture, 3).find((at) => isClickable(at) && isIconOnly(at)) ??
    picture;
  return [...new Set(pictures.map(owner))];
}
