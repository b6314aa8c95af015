// Word from the server when a seat's game changes.

const RETRY_MS = 1000;

// `heard` gets the seat's revision, or null while there is no connection. It gives whether to go on.
export function listen(link, heard) {
  const socket = new WebSocket(new URL("api/game/live", location.href.replace(/^http/, "ws").split("#")[0]));
  socket.onopen = () => socket.send(link);
  socket.onmessage = ({ data }) => heard(JSON.parse(data).revision);
  socket.onclose = () => setTimeout(async () => (await heard(null)) && listen(link, heard), RETRY_MS);
}
