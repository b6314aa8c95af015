// The address holds the battle and its roll. Each roll keeps a place in the history, for Back.

let timer = null;

export function keepAddress(fields) {
  const write = () => history.replaceState(null, "", `?${fields()}`);
  const rollIn = (query) => query.get("rolled");

  // The server fills in the form, so going back to an earlier battle means loading it.
  addEventListener("popstate", () => {
    clearTimeout(timer);
    location.reload();
  });

  return () => {
    for (const link of document.querySelectorAll("[data-keeps-battle]")) {
      const query = fields();
      if (link.hreflang) query.set("lang", link.hreflang);
      link.setAttribute("href", `${link.getAttribute("href").split("?")[0]}?${query}`);
    }
    const shown = rollIn(new URLSearchParams(location.search));
    if (shown !== rollIn(fields())) {
      history[shown ? "pushState" : "replaceState"](null, "", `?${fields()}`);
    }
    // Browsers refuse a page that rewrites its address as fast as a held key repeats.
    if (timer) return;
    write();
    timer = setTimeout(() => {
      timer = null;
      write();
    }, 350);
  };
}
