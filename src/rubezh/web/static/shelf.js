// Where companies and missions come from and go to: what ships, the host's library, and files.

import { byId, downloadYaml, showRuleText, toast } from "./page.js";
import { call, hostKey } from "./secrets.js";
import { ask } from "./server.js";

const words = byId("shelf").dataset;

export const named = (text, name) => text.replace("{name}", () => name);

// A file gives a name in one language, or in each.
export function inLanguage(name) {
  if (typeof name !== "object") return name ?? "";
  return name?.[document.documentElement.lang] || name?.en || name?.ru || "";
}

// Gives the file's `data` or its `problems`, and its name as `file`. Never, if none is chosen.
export function openFile(kind) {
  const input = byId("file");
  return new Promise((resolve) => {
    input.onchange = async () => {
      const [file] = input.files;
      const answer = await ask(`file/${kind}`, file, { name: file.name });
      input.value = "";
      resolve({ ...answer, file: file.name });
    };
    input.click();
  });
}

// An entry's key is where it is from, and its name there: `shipped:rifle`, `saved:My company`.
export class Shelf {
  constructor(kind) {
    this.kind = kind;
    this.sources = { shipped: new Map(JSON.parse(words[kind])), saved: new Map(), file: new Map() };
    this.isHost = false;
  }

  get(key) {
    const [source, ...name] = key.split(":");
    return this.sources[source]?.get(name.join(":"));
  }

  // Gives the problems, if there is a key and it opened nothing.
  async loadLibrary() {
    if (!hostKey()) return undefined;
    const answer = await call(hostKey(), "api/library");
    if (answer.problems) return answer.problems;
    this.sources.saved = new Map(Object.entries(answer[this.kind]));
    this.isHost = true;
    return undefined;
  }

  fill(select) {
    select.querySelectorAll("optgroup.source").forEach((group) => group.remove());
    for (const [source, entries] of Object.entries(this.sources)) {
      const group = Object.assign(document.createElement("optgroup"), { label: words[source], className: "source" });
      for (const [name, data] of entries) {
        const title = inLanguage(data.name) + (source === "file" ? ` (${name})` : "");
        group.append(new Option(title, `${source}:${name}`));
      }
      if (entries.size) select.append(group);
    }
  }

  // Gives the problems, if there are any.
  async download(data) {
    const { title, text, problems } = await this.#checked(data);
    if (problems) return problems;
    downloadYaml(text, title);
    return undefined;
  }

  // Gives the new entry's `key`, or `problems`, or neither if the user thinks better of it.
  async store(data) {
    const file = await this.#checked(data);
    const faults = file.problems ?? (await this.loadLibrary());
    if (faults) return { problems: faults };
    if (this.sources.saved.has(file.name) && !confirm(named(words.replace, file.title))) return {};
    const { problems } = await call(hostKey(), `api/library/${this.kind}`, { method: "PUT", body: file.data });
    if (problems) return { problems };
    this.sources.saved.set(file.name, file.data);
    toast(words.stored);
    return { key: `saved:${file.name}` };
  }

  // Gives the problems, if there are any.
  async discard(key) {
    if (!confirm(named(words.delete, inLanguage(this.get(key).name)))) return undefined;
    const query = { name: key.slice("saved:".length) };
    const { problems } = await call(hostKey(), `api/library/${this.kind}`, { method: "DELETE", query });
    if (!problems) toast(words.deleted);
    await this.loadLibrary();
    return problems;
  }

  #checked(data) {
    return ask(`file/${this.kind}`, JSON.stringify(data));
  }
}

// Each rule id in the form opens its text, under the ruleset that `rules` gives, if any.
export function setUpForm(form, rules = () => null) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("click", async (event) => {
    const id = event.target.closest("[data-rule]")?.dataset.rule;
    if (!id) return;
    event.preventDefault();
    const changes = rules() ? JSON.stringify(rules()) : "";
    showRuleText(await ask(`rule/${id}`, new URLSearchParams({ changes })));
  });
}
