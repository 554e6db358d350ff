// Both looks share this script, so it finds elements by id and data attribute, never by class.

const TOAST_MS = 5000;
const EXPRESS_PRICE = 9;
const GIFT_WRAP_PRICE = 4;

const byId = (id) => document.getElementById(id);
const money = (dollars) => dollars.toLocaleString("en-US", { style: "currency", currency: "USD" });
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const recall = (key) => JSON.parse(sessionStorage.getItem(key));
const keep = (key, value) => sessionStorage.setItem(key, JSON.stringify(value));

const cartLines = () => recall("cart") ?? [];
const cartCount = () => cartLines().reduce((sum, line) => sum + line.quantity, 0);
const subtotal = () => cartLines().reduce((sum, line) => sum + line.quantity * line.price, 0);

async function api(path, sent) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(sent) };
  const response = await fetch(`/api/${path}`, sent ? post : {});
  return { ok: response.ok, status: response.status, body: await response.json() };
}

function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle(Object.fromEntries(new FormData(form)));
  });
}

function fillSlots(root, values) {
  for (const slot of root.querySelectorAll("[data-slot]")) {
    if (slot.dataset.slot in values) slot.textContent = values[slot.dataset.slot];
  }
}

function productView(templateId, product) {
  const view = byId(templateId).content.firstElementChild.cloneNode(true);
  fillSlots(view, { ...product, price: money(product.price), amount: money(product.price * (product.quantity ?? 1)) });
  view.style.setProperty("--tint", product.tint);
  view.querySelector("[data-art]").setAttribute("href", `#art-${product.id}`);
  view.querySelector("[data-link]")?.setAttribute("href", `/products/${product.id}`);
  view.querySelector("[data-add]")?.addEventListener("click", () => addToCart(product));
  return view;
}

let toastTimer;
function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}

function saveCart(lines) {
  keep("cart", lines);
  showHeader();
}

function addToCart(product) {
  const lines = cartLines();
  const line = lines.find(({ id }) => id === product.id);
  if (line) line.quantity += 1;
  else lines.push({ ...product, quantity: 1 });
  saveCart(lines);
  toast(`${product.name} added to cart`);
}

function showHeader() {
  const username = recall("username");
  byId("cart-count").textContent = cartCount() || "";
  byId("account").hidden = !username;
  byId("account-name").textContent = username;
  // On the form's own page the link would be a second control with the button's name.
  byId("sign-in-link").hidden = Boolean(username) || document.body.dataset.page === "sign-in";
}

function askForConsent(overlay) {
  overlay.hidden = recall("consent") !== null;
  for (const button of overlay.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      keep("consent", button.value);
      overlay.hidden = true;
    });
  }
}

function showFilledOrEmpty(isFilled) {
  byId("filled").hidden = !isFilled;
  byId("empty").hidden = isFilled;
}

function homePage() {
  let latest = 0;
  async function search() {
    const turn = ++latest;
    const { body: products } = await api(`products?${new URLSearchParams(new FormData(byId("search-form")))}`);
    // Answers can arrive out of order.
    if (turn !== latest) return;
    byId("products").replaceChildren(...products.map((product) => productView("product-card", product)));
    byId("result-count").textContent = counted(products.length, "product");
    byId("empty").hidden = products.length > 0;
  }
  onSubmit(byId("search-form"), search);
  byId("sort").addEventListener("change", search);
  search();
}

async function productPage() {
  const { body: products } = await api("products");
  const product = products.find(({ id }) => location.pathname === `/products/${id}`);
  document.title = `${product.name} · ${document.title}`;
  byId("product").replaceChildren(productView("product-detail", product));
}

function showCartTotal() {
  byId("subtotal").textContent = money(subtotal());
  showFilledOrEmpty(cartCount() > 0);
}

function cartRow(line) {
  const row = productView("cart-row", line);
  const field = row.querySelector("input");
  field.value = line.quantity;
  field.addEventListener("input", () => {
    if (!field.validity.valid) return;
    line.quantity = field.valueAsNumber;
    saveCart(cartLines().map((other) => (other.id === line.id ? line : other)));
    fillSlots(row, { amount: money(line.price * line.quantity) });
    showCartTotal();
  });
  field.addEventListener("blur", () => (field.value = line.quantity));
  row.querySelector("[data-remove]").addEventListener("click", () => {
    saveCart(cartLines().filter(({ id }) => id !== line.id));
    row.remove();
    showCartTotal();
  });
  return row;
}

function cartPage() {
  byId("cart-lines").replaceChildren(...cartLines().map(cartRow));
  showCartTotal();
}

function signInPage() {
  onSubmit(byId("sign-in-form"), async (fields) => {
    const { ok, body } = await api("session", fields);
    if (ok) {
      keep("username", body.username);
      location.assign("/");
    } else {
      byId("problem").textContent = body.error;
    }
  });
}

function checkoutPrices() {
  const { delivery, gift_wrap } = byId("checkout-form").elements;
  const shipping = delivery.value === "Express" ? EXPRESS_PRICE : 0;
  const wrapping = gift_wrap.checked ? GIFT_WRAP_PRICE : 0;
  return { shipping: money(shipping), wrapping: money(wrapping), total: money(subtotal() + shipping + wrapping) };
}

async function placeOrder(fields) {
  const items = cartLines().map(({ id, quantity }) => ({ id, quantity }));
  byId("place-order").disabled = true;
  const { ok, status, body } = await api("orders", { ...fields, items, total: checkoutPrices().total });
  if (ok) {
    keep("order", body);
    keep("cart", []);
    location.assign("/confirmation");
    return;
  }
  byId("place-order").disabled = false;
  // A 500 is swallowed on purpose: the broken edition shows a failure that only the network explains.
  if (status < 500) byId("problem").textContent = body.error;
}

function checkoutPage() {
  const showPrices = () => fillSlots(byId("filled"), checkoutPrices());
  byId("order-lines").replaceChildren(...cartLines().map((line) => productView("order-line", line)));
  byId("checkout-form").addEventListener("change", showPrices);
  // Going back restores the form's choices after this script has run, without a change event.
  addEventListener("pageshow", showPrices);
  onSubmit(byId("checkout-form"), placeOrder);
  showPrices();
  showFilledOrEmpty(cartCount() > 0);
}

function confirmationPage() {
  const order = recall("order");
  if (order) fillSlots(byId("filled"), order);
  showFilledOrEmpty(order !== null);
}

function trackPage() {
  byId("number").value = new URLSearchParams(location.search).get("number") ?? "";
  onSubmit(byId("track-form"), async ({ number }) => {
    const { ok, body } = await api(`orders/${encodeURIComponent(number.trim())}`);
    byId("problem").textContent = ok ? "" : body.error;
    byId("tracking").hidden = !ok;
    if (ok) fillSlots(byId("tracking"), body);
  });
}

const PAGES = {
  home: homePage,
  product: productPage,
  cart: cartPage,
  "sign-in": signInPage,
  checkout: checkoutPage,
  confirmation: confirmationPage,
  track: trackPage,
};

byId("sign-out").addEventListener("click", () => {
  keep("username", null);
  showHeader();
});
showHeader();
if (byId("consent")) askForConsent(byId("consent"));
PAGES[document.body.dataset.page]?.();
