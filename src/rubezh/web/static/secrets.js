// Requests that need a secret. It comes after the # of an address, which is never sent or logged.

const given = new URLSearchParams(location.hash.slice(1)).get("host");
if (given) {
  localStorage.setItem("rubezh.host", given);
  history.replaceState(null, "", location.pathname + location.search);
}
// Pasting a link over the address changes only its #, and loads nothing.
addEventListener("hashchange", () => location.reload());

export const hostKey = () => localStorage.getItem("rubezh.host") ?? "";

// Every answer has either its content or `problems`.
export async function call(secret, path, { body, method = body ? "POST" : "GET", query } = {}) {
  const search = new URLSearchParams({ lang: document.documentElement.lang, ...query });
  const headers = { authorization: `Bearer ${encodeURIComponent(secret)}`, "content-type": "application/json" };
  try {
    const response = await fetch(`${path}?${search}`, { method, headers, body: JSON.stringify(body) });
    return await response.json();
  } catch {
    return { problems: [{ cause: "offline", message: document.body.dataset.offline }] };
  }
}

export function playAddress(link) {
  const lang = new URLSearchParams(location.search).get("lang");
  return `play${lang ? `?${new URLSearchParams({ lang })}` : ""}#${link}`;
}

// Starts a game and goes to it. Gives the problems if it could not.
export async function startGame(options) {
  const { links, problems } = await call(hostKey(), "api/games", { body: options });
  if (!problems) location.assign(playAddress(Object.values(links)[0]));
  return problems;
}
