// Saves the draft shortly after each change, by sending what differs from the last version saved.

const PAUSE = 400;
const RETRY = 4000;

function difference(saved, now) {
  const stored = ({ capital, ...entry }) => entry; // a capital is the side's to say
  const changed = (part) => [...now[part]].filter(([id, entry]) => saved[part].get(id) !== entry);
  const removed = (part) => [...saved[part]].filter(([id]) => !now[part].has(id));
  const entries = (pairs) => pairs.map(([, entry]) => stored(entry));
  return {
    places: entries(changed("places")),
    routes: entries(changed("routes")),
    removed_places: entries(removed("places")),
    removed_routes: entries(removed("routes")),
  };
}

export class Saver {
  #saved;
  #timer;
  #queue = Promise.resolve();

  /** `report(state, reply)` hears "saving", "saved", "refused" or "offline". */
  constructor(draft, url, token, report) {
    Object.assign(this, { draft, url, token, report });
    this.#saved = draft.version;
  }

  get isSaved() {
    return this.#saved.places === this.draft.places;
  }

  soon(delay = PAUSE) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.now(), delay);
  }

  /** Resolves to whether everything is saved. */
  now() {
    this.#queue = this.#queue.then(() => this.isSaved || this.#send()).then(() => this.isSaved);
    return this.#queue;
  }

  async #send() {
    const { version } = this.draft;
    try {
      const response = await fetch(this.url, {
        method: "POST",
        headers: { "Content-Type": "application/json", "X-CSRFToken": this.token },
        body: JSON.stringify(difference(this.#saved, version)),
      });
      const reply = await response.json();
      if (response.ok) this.#saved = version;
      this.report(!response.ok ? "refused" : this.isSaved ? "saved" : "saving", reply);
    } catch {
      this.report("offline", {});
      this.soon(RETRY);
    }
  }
}
