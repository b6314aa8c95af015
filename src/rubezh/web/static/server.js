// Requests to the server's panels. Every answer has either its content or `problems`.

const PATIENCE_MS = 500;

export async function ask(panel, body, { signal, name = "" } = {}) {
  const query = new URLSearchParams({ lang: document.documentElement.lang, name });
  try {
    const response = await fetch(`panel/${panel}?${query}`, { method: "POST", body, signal });
    return await response.json();
  } catch {
    const message = (document.querySelector("form[data-offline]") ?? document.body).dataset.offline;
    return { problems: [{ field: "", message }] };
  }
}

// Keeps a panel up to date with one request at a time, and shows only the answer to the latest.
// A request is dropped only once it has proved slow, as that costs the server a worker process.
export function follow(panel, element, currentBody, show, patience = PATIENCE_MS) {
  let running = null;
  let outdated = false;

  async function send() {
    outdated = false;
    running = { controller: new AbortController(), began: performance.now() };
    element.setAttribute("aria-busy", "true");
    const answer = await ask(panel, currentBody(), { signal: running.controller.signal });
    running = null;
    if (outdated) return send();
    element.setAttribute("aria-busy", "false");
    show(answer);
  }

  return () => {
    if (!running) return send();
    outdated = true;
    const { controller, began } = running;
    setTimeout(() => controller.abort(), began + patience - performance.now());
  };
}
