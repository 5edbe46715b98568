// Keeping what is typed. Each change goes to the browser's storage at once, and stays there until
// the server has it. The server never writes over a change made elsewhere: it keeps both.

import { call, get } from "../api.js";

const PREFIX = "second-brain-draft:";
const [PAUSE_MS, LONGEST_WAIT_MS, RETRY_MS] = [700, 5000, 2000];
/** The drafts that this tab is still saving, whether or not their editor is open. */
const unsaved = new Set();

const randomHex = () =>
  [...crypto.getRandomValues(new Uint8Array(8))].map((n) => n.toString(16).padStart(2, "0")).join("");

class Typing {
  /** Told of each change of `id`, `text` or `problem` that was not typed here. */
  listener = () => {};
  problem = null;
  isBackedUp = true;
  #key = PREFIX + randomHex();
  #timer;
  #since;
  #saving;

  /** `saved` is the text at `revision`. `sent` has gone to the server with no answer yet. */
  constructor({ id, text, revision = null, saved = text, sent = null, sources = [] }) {
    Object.assign(this, { id, text, revision, saved, sent, sources });
    this.#backUp();
  }

  get isSaved() {
    return this.sent === null && this.text === this.saved;
  }

  type(text) {
    this.text = text.toWellFormed?.() ?? text;
    this.#backUp();
    this.#since ??= Date.now();
    this.#saveIn(Math.min(PAUSE_MS, this.#since + LONGEST_WAIT_MS - Date.now()));
  }

  save() {
    clearTimeout(this.#timer);
    this.#since = null;
    return (this.#saving ??= this.#send().finally(() => {
      this.#saving = null;
      this.listener();
    }));
  }

  /** Take up a change from another tab or from the disk, unless there is typing to save. */
  async follow() {
    const { id, revision } = this;
    if (!revision || !this.isSaved) return;
    const found = await get(`drafts/${id}`).catch(() => this);
    if (!this.isSaved || this.revision !== revision || found.revision === revision) return;
    Object.assign(this, { text: found.text, saved: found.text, revision: found.revision });
    this.listener();
  }

  async #send() {
    this.problem = null;
    try {
      while (!this.isSaved) {
        // A save whose answer was lost is repeated first, or it would pass for someone else's.
        this.sent ??= this.text;
        this.#backUp();
        const { sent: text, revision, sources } = this;
        const answer = await call("PUT", `drafts/${this.id}`, { text, revision, sources });
        if (answer.id !== this.id) this.other = this.id;
        Object.assign(this, answer, { saved: text, sent: null });
      }
    } catch (error) {
      this.problem = error;
      const isRefused = [404, 413, 422].includes(error.status);
      if (isRefused) this.sent = null;
      // The words matter more than the link to what led to them.
      if (!isRefused || this.sources.splice(0).length) this.#saveIn(RETRY_MS);
    }
    this.#backUp();
  }

  #saveIn(wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), wait);
  }

  #backUp() {
    const { id, text, revision, sent, sources } = this;
    unsaved[this.isSaved ? "delete" : "add"](this);
    try {
      if (this.isSaved) localStorage.removeItem(this.#key);
      else localStorage.setItem(this.#key, JSON.stringify({ id, text, revision, sent, sources }));
      this.isBackedUp = true;
    } catch {
      this.isBackedUp = false; // the storage is full
    }
  }

  /** Take over what a closed or reloaded tab left in storage. */
  static adopt() {
    const own = new Set([...unsaved].map((one) => one.#key));
    for (const [key, left] of Object.entries(localStorage)) {
      if (!key.startsWith(PREFIX) || own.has(key)) continue;
      const typing = new Typing({ ...JSON.parse(left), saved: null });
      if (typing.isBackedUp) localStorage.removeItem(key);
    }
  }
}

const saveAll = () => Promise.all([...unsaved].map((one) => one.save()));

/** Save whatever was left unsaved. Gives the drafts that still are. */
export async function recover() {
  Typing.adopt();
  await saveAll();
  return [...unsaved];
}

/** The draft with this id, with any typing that never reached the server; or else a new one. */
export async function openDraft(id, sources) {
  Typing.adopt();
  const left = [...unsaved].find((one) => one.id === id);
  await saveAll();
  if (left) return left;
  if (!id) return new Typing({ id: `draft_${randomHex()}`, text: "", sources });
  const found = await get(`drafts/${encodeURIComponent(id)}`);
  return Object.assign(new Typing(found), { provenance: found.provenance });
}

document.addEventListener("visibilitychange", saveAll);
addEventListener("online", saveAll);
addEventListener("beforeunload", (event) => {
  if ([...unsaved].some((one) => !one.isBackedUp)) event.preventDefault();
});
