// A click that was meant for the step before must not act on this one.

const SETTLE_MS = 400;
const ACTS = "[data-act], [form], #confirm, #panel form button, #handover button";
let timer = null;

export function settle() {
  document.body.classList.add("settling");
  clearTimeout(timer);
  timer = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

addEventListener("click", (event) => {
  const isSlip = event.detail > 1 || document.body.classList.contains("settling");
  if (!isSlip || !event.target.closest(ACTS)) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });
