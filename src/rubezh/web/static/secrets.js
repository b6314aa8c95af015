// Requests that need a secret. It comes after the # of an address, which is never sent or logged.

import { download } from "./page.js";

const given = new URLSearchParams(location.hash.slice(1)).get("host");
if (given) {
  localStorage.setItem("rubezh.host", given);
  history.replaceState(null, "", location.pathname + location.search);
}
// Pasting a link over the address changes only its #, and loads nothing.
addEventListener("hashchange", () => location.reload());

export const hostKey = () => localStorage.getItem("rubezh.host") ?? "";

export const isOnThisComputer = () => ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

// Every answer has either its content or `problems`.
async function request(secret, path, query, { headers, ...options }, read = (response) => response.json()) {
  const search = new URLSearchParams({ lang: document.documentElement.lang, ...query });
  const authorization = `Bearer ${encodeURIComponent(secret)}`;
  try {
    return await read(await fetch(`${path}?${search}`, { ...options, headers: { authorization, ...headers } }));
  } catch {
    return { problems: [{ cause: "offline", message: document.body.dataset.offline }] };
  }
}

export const call = (secret, path, { body, method = body ? "POST" : "GET", query } = {}) =>
  request(secret, path, query, { method, body: JSON.stringify(body), headers: { "content-type": "application/json" } });

export const upload = (secret, path, file, query = { name: file.name }) => request(secret, path, query, { method: "POST", body: file });

// Gives the problems if there is no file to save.
export async function saveFrom(secret, path, query, name) {
  const save = async (response) => download(await response.blob(), name ?? response.headers.get("content-disposition").split('"')[1]);
  return (await request(secret, path, query, {}, (response) => (response.ok ? save(response) : response.json())))?.problems;
}

export function playAddress(link, page = "play") {
  const lang = new URLSearchParams(location.search).get("lang");
  return `${page}${lang ? `?${new URLSearchParams({ lang })}` : ""}#${link}`;
}

// Starts a game and goes to it. Gives the problems if it could not.
export async function startGame(options) {
  const { links, problems } = await call(hostKey(), "api/games", { body: options });
  if (!problems) location.assign(playAddress(Object.values(links)[0]));
  return problems;
}
