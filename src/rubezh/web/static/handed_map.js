// A Tiled map has no armies, so a page that is given one hands it on to the editor.

const KEY = "rubezh.map";

export const isTiledMap = (file) => /\.tm[xj]$/i.test(file.name);

export async function handToEditor(file) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify([[await file.text()], file.name]));
  } finally {
    location.assign(`editor?lang=${document.documentElement.lang}`); // one too large to keep can be opened there
  }
}

export function takeMap() {
  const kept = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  return kept && new File(...kept);
}
