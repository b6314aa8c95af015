// A side's draft of orders: made by clicks and by the chosen army's form, and kept on the server.

import { byId, showProblems } from "../page.js";
import { act, ask, isNow, oneAtATime, war } from "./war.js";

let orders = [];
let turn = null;
let edition = null; // of the last turn, whose amendment can renumber armies
let wasOffline = false;
let listed = []; // the orders that are on show, which lag behind while the server is asked

const bare = ({ text, path, ...order }) => order;
const canonical = (list) => list.map(({ army, text }) => `${army}:${text}`).sort().join();

export const redraw = oneAtATime(async () => {
  const asked = JSON.stringify(orders);
  const answer = await ask("panel/war/draft", { body: { turn, orders } });
  if (answer.problems || wasOffline) showProblems(answer.problems);
  wasOffline = answer.problems?.[0].cause === "offline";
  if (answer.problems) return;
  if (asked !== JSON.stringify(orders)) return;
  const { lines } = answer;
  listed = orders;
  byId("draft").innerHTML = answer.html;
  byId("arrows").innerHTML = isNow() ? answer.arrows : "";
  lines.forEach((line, n) => line.problem && (byId("draft").querySelector(`[data-line="${n}"] q`).textContent = war.view.armies[orders[n].army]?.name));
  const sent = war.view.orders[war.view.reader];
  const isSent = sent && canonical(sent) === canonical(lines.flatMap((line) => line.order ?? []));
  byId("sent").textContent = isSent ? byId("sent").dataset.same : orders.length || sent ? byId("sent").dataset.changed : "";
  byId("send").disabled = war.view.phase !== "open" || lines.some((line) => line.problem);
});

export function followWar() {
  const { view } = war;
  if (turn !== view.turn || edition !== view.last_edition) orders = (view.draft ?? view.orders[view.reader] ?? []).map(bare);
  [turn, edition] = [view.turn, view.last_edition];
  byId("orders").hidden = Boolean(view.result);
  if (!view.result) redraw();
}

export function give(...given) {
  const armies = new Set(given.map((order) => order.army));
  const isBlank = (order) => order.do === "defend" && Object.keys(order).length === 2;
  orders = [...orders.filter((order) => !armies.has(order.army)), ...given.map(bare).filter((order) => !isBlank(order))];
  redraw();
}

// A click on a hex keeps what else the army's order says, if it is of the same kind.
export function aim(army, deed, to, merge) {
  const { loss_order, boost, ...earlier } = orders.find((order) => order.army === army) ?? {};
  give({ ...(earlier.do === deed && earlier), via: undefined, army, do: deed, to, merge: merge || undefined, loss_order, boost });
  fillForm();
}

function showFieldsFor(form) {
  for (const set of form.querySelectorAll("[data-for]")) set.hidden = set.disabled = set.dataset.for !== form.elements.do.value;
}

export function fillForm() {
  const form = byId("order");
  if (!form) return;
  const order = orders.find((each) => each.army === form.dataset.army) ?? { do: "defend" };
  form.elements.do.value = order.do;
  for (const field of form.querySelectorAll(`[data-for="${order.do}"] [name]`)) {
    const value = field.name.split(".").reduce((part, key) => part?.[key], order);
    if (field.type === "checkbox") field.checked = value;
    else if (value !== undefined || field.tagName !== "SELECT") field.value = value ?? "";
  }
  for (const list of form.querySelectorAll("[data-list]")) {
    if (order[list.dataset.list]) [...list.children].forEach((select, n) => (select.value = order[list.dataset.list][n] ?? ""));
  }
  showFieldsFor(form);
}

function readForm(form) {
  const order = { army: form.dataset.army, do: form.elements.do.value };
  for (const field of form.querySelectorAll("[data-for]:enabled [name]")) {
    const value = field.type === "checkbox" ? field.checked : field.value.trim();
    const keys = field.name.split(".");
    if (value && value !== "0") keys.slice(0, -1).reduce((part, key) => (part[key] ??= {}), order)[keys.at(-1)] = value;
  }
  if (order.do === "defend" && !order.operations) delete order.to;
  for (const list of form.querySelectorAll("[data-list]")) {
    const arms = [...list.children].map((select) => select.value).filter(Boolean);
    if (arms.join() !== list.dataset.standing) order[list.dataset.list] = arms;
  }
  return order;
}

byId("side").addEventListener("input", ({ target }) => {
  if (target.form?.id !== "order") return;
  showFieldsFor(target.form);
  give(readForm(target.form));
});
byId("side").addEventListener("click", async ({ target }) => {
  if (target.dataset.drop) {
    orders = orders.filter(({ army }) => army !== listed[target.dataset.drop].army);
    redraw();
    fillForm();
  }
  if (target.dataset.attack) aim(byId("order").dataset.army, "attack", target.dataset.attack);
  if (target.id === "send" && !byId("war").ariaBusy) {
    if (!orders.length && !confirm(target.dataset.sure)) return;
    const wish = { do: "orders", turn, orders, salt: byId("salt").value };
    await redraw();
    if (!byId("war").ariaBusy) act(wish);
  }
});
