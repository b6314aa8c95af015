// This page's seat: its requests, and word from the server when the game changes.

import { call } from "../secrets.js";

const RETRY_MS = 1000;
export const link = location.hash.slice(1);
export const ask = (path, options) => call(link, path, options);

// `heard` gets the seat's revision, or null while there is no connection.
export function listen(heard) {
  const address = new URL("api/game/live", location.href.replace(/^http/, "ws").split("#")[0]);
  const socket = new WebSocket(address);
  socket.onopen = () => socket.send(link);
  socket.onmessage = ({ data }) => heard(JSON.parse(data).revision);
  socket.onclose = () => setTimeout(async () => (await heard(null)) && listen(heard), RETRY_MS);
}
