// Copies text, on a plain-HTTP local network too, where browsers offer no navigator.clipboard.

export async function copy(text) {
  if (await navigator.clipboard?.writeText(text).then(() => true, () => false)) return true;
  const focused = document.activeElement;
  const holder = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  Object.assign(holder.style, { position: "fixed", top: "0", opacity: "0" });
  document.body.append(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  focused?.focus();
  return copied;
}
