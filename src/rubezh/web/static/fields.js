// The form's own controls: steppers, ordered lists of arms, and the marking of mistakes.

const changed = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));

function step(input, by) {
  const now = Number(input.value.trim() || input.placeholder);
  if (!Number.isInteger(now)) return;
  const next = String(Math.max(Number(input.dataset.least), now + by));
  input.value = next === "0" && input.placeholder === "0" ? "" : next;
  changed(input);
}

function setUpStepper(stepper) {
  const input = stepper.querySelector("input");
  for (const button of stepper.querySelectorAll("button")) {
    button.addEventListener("click", () => step(input, Number(button.dataset.step)));
  }
  input.addEventListener("focus", () => input.select());
  input.addEventListener("keydown", (event) => {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    step(input, by);
  });
}

function setUpArmList(list) {
  const [input, chips, select] = ["input", ".chips", "select"].map((s) => list.querySelector(s));
  const arms = () => input.value.split(",").filter(Boolean);

  function store(newArms) {
    input.value = newArms.join(",");
    draw();
    changed(input);
  }

  function draw() {
    chips.replaceChildren(...arms().map((arm, index) => {
      const name = [...select.options].find((option) => option.value === arm)?.text ?? arm;
      const chip = document.createElement("button");
      Object.assign(chip, { type: "button", textContent: `${index + 1}. ${name}` });
      chip.setAttribute("aria-label", `${chips.dataset.remove}: ${name}`);
      chip.addEventListener("click", () => {
        store(arms().filter((_, place) => place !== index));
        select.focus();
      });
      return chip;
    }));
  }

  input.addEventListener("change", draw);
  select.addEventListener("change", () => {
    store([...arms(), select.value]);
    select.value = "";
  });
  draw();
}

export function setUpFields(form) {
  form.querySelectorAll(".stepper").forEach(setUpStepper);
  form.querySelectorAll(".arm-list").forEach(setUpArmList);
  for (const fold of form.querySelectorAll(".fold")) {
    fold.open = [...fold.querySelectorAll("[name]")].some((field) => field.value);
  }
}

function placeOf(field) {
  const army = field.closest(".army")?.getAttribute("aria-label");
  const label = field.labels?.[0]?.textContent.trim() ?? field.getAttribute("aria-label");
  return [...new Set([army, label])].filter(Boolean).join(" · ");
}

function note(tag, field, message) {
  const element = document.createElement(tag);
  element.textContent = field ? `${placeOf(field)}: ${message}` : message;
  return element;
}

const fieldOf = (problem) => (problem.field ? document.getElementById(problem.field) : null);

export function listProblems(list, problems) {
  list.replaceChildren(...problems.map((each) => note("li", fieldOf(each), each.message)));
}

// Says each mistake again beside its field, as on a phone the panel is a screen away.
export function markProblems(form, problems) {
  form.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
  form.querySelectorAll(".field-problem").forEach((element) => element.remove());
  for (const problem of problems) {
    const field = fieldOf(problem);
    if (!field) continue;
    field.setAttribute("aria-invalid", "true");
    field.closest("details")?.setAttribute("open", "");
    const message = note("p", field, problem.message);
    message.className = "field-problem";
    const row = field.closest(".counters, .pairs, .settings, .orders, .inline, header, textarea");
    (row ?? field.querySelector(".counters") ?? field).after(message);
  }
}
