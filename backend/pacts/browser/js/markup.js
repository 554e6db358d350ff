// The page as a model may see it: what is shown, without code, drawings, comments or anything typed into a field.

const LEFT_OUT = wordSet("script style noscript template svg link meta head textarea");
const KEPT_ATTRIBUTES =
  /^(id|name|type|role|for|alt|title|placeholder|disabled|href|aria-(label|expanded|checked|selected)|data-(test-?id|test|cy|qa))$/;
const LONGEST_RUN = 200,
  MOST_MARKUP_LINES = 60000;

function markup() {
  const lines = [];
  const short = (text) => {
    const line = tidy(text);
    return (line.length > LONGEST_RUN ? line.slice(0, LONGEST_RUN) + "…" : line).replace(/</g, "&lt;");
  };
  const attributesOf = (element) => {
    const kept = [...element.attributes].filter(({ name }) => KEPT_ATTRIBUTES.test(name));
    // An address may carry a session in its query.
    const pairs = kept.map(({ name, value }) => [name, name === "href" ? value.replace(/\?.*/s, "…") : value]);
    if (element.matches("input[type=submit],input[type=button]")) pairs.push(["value", element.value]);
    if (isControl(element) && element.classList.length)
      pairs.push(["class", [...element.classList].slice(0, 3).join(" ")]);
    return pairs.map(([name, value]) => ` ${name}="${short(value).replace(/"/g, "&quot;")}"`).join("");
  };
  const visit = (node) => {
    if (lines.length > MOST_MARKUP_LINES) return;
    if (isText(node)) {
      if (/\S/.test(node.data) && (isShown(node) || up(node)?.localName === "option")) lines.push(short(node.data));
      return;
    }
    if (!isElement(node) || styleOf(node).display === "none") return;
    const isField = node.localName === "textarea" || node.isContentEditable;
    if (LEFT_OUT.has(node.localName) && !isField) return;
    const start = lines.length,
      given = attributesOf(node),
      isPlain = !given && node.matches("div,span");
    if (!isPlain) lines.push(`<${node.localName}${given}>`);
    if (!isField) for (const child of kids(node)) visit(child);
    if (isPlain) return;
    // What shows nothing is where instructions for a model would be hidden.
    if (lines.length === start + 1 && !((isOffered(node) || isPicture(node)) && surfaceOf(node))) lines.pop();
    else if (lines.length <= start + 2) lines.push(lines.splice(start).join("") + `</${node.localName}>`);
    else lines.push(`</${node.localName}>`);
  };
  if (document.body) visit(document.body);
  return { lines, frames: document.body ? framesFor([]) : [] };
}
