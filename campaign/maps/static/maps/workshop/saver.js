// Saves the draft shortly after each change, by sending each changed entry as it was and as it is.

const PAUSE = 400;
const RETRY = 4000;
const TOKEN = "[name=csrfmiddlewaretoken]";

/** The entries of one version that the other does not have, just so. */
function only(one, other) {
  const stored = ({ capital, ...entry }) => entry; // a capital is the side's to say
  const entries = (part) =>
    [...one[part]].filter(([id, entry]) => other[part].get(id) !== entry).map(([, entry]) => stored(entry));
  return { places: entries("places"), routes: entries("routes") };
}

export class Saver {
  #saved;
  #unanswered;
  #timer;
  #queue = Promise.resolve();
  #token = document.querySelector(TOKEN).value;

  /**
   * `data` is what the page was drawn from, and is kept up to date. `report(state, reply)` hears
   * "saving", "saved", "clashed", "refused", "offline", "signedOut" or "gone".
   */
  constructor(draft, data, url, report) {
    Object.assign(this, { draft, data, url, report });
    this.#saved = draft.version;
  }

  get isSaved() {
    return this.#saved.places === this.draft.places && !this.#unanswered;
  }

  soon(delay = PAUSE) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.now(), delay);
  }

  /** Resolves to whether everything is saved. With `anyway`, it looks for other pages' changes. */
  now(anyway = false) {
    this.#queue = this.#queue.then(() => (anyway || !this.isSaved) && this.#send()).then(() => this.isSaved);
    return this.#queue;
  }

  async #send() {
    // A save that got no answer may have been made, so it is sent again before any later one.
    const version = this.#unanswered ?? this.draft.version;
    if (version.places !== this.#saved.places) this.#unanswered = version;
    try {
      let response = await this.#post(version);
      if (response.status === 403) response = await this.#postWithNewToken(version);
      if (response.redirected) return this.report("signedOut", {});
      if ([403, 404].includes(response.status)) return this.report("gone", {});
      if (!response.ok && response.status !== 400) throw new Error(response.statusText);
      const reply = await response.json();
      this.#unanswered = null;
      if (response.ok) this.#accept(version, reply);
      else this.report("refused", reply);
    } catch {
      if (this.isSaved) return;
      this.report("offline", {});
      this.soon(RETRY);
    }
  }

  #accept(version, reply) {
    this.#saved = reply.map ? this.draft.catchUp(version, reply.map) : version;
    Object.assign(this.data, reply);
    if (!this.isSaved) this.soon();
    this.report(reply.clashes.length ? "clashed" : this.isSaved ? "saved" : "saving", reply);
  }

  #post(version) {
    const [before, after] = [only(this.#saved, version), only(version, this.#saved)];
    return fetch(`${this.url}?revision=${this.data.revision}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": this.#token },
      body: JSON.stringify({ before, after, garrisons: this.data.garrisons }),
    });
  }

  /** Signing in again, in another tab, changes the token. */
  async #postWithNewToken(version) {
    const response = await fetch(location.href);
    if (response.redirected || !response.ok) return response;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    this.#token = page.querySelector(TOKEN).value;
    for (const field of document.querySelectorAll(TOKEN)) field.value = this.#token;
    return this.#post(version);
  }
}
