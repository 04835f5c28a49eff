// What the browser keeps for this game. With cookies blocked or no room it keeps nothing, and the page does without.

class Kept {
  constructor(storage, kind) {
    this.storage = storage;
    this.prefix = `${kind}:${viewer.game.name}:`;
  }

  all() {
    const entries = this.attempt(Object.entries) ?? [];
    return entries.filter(([name]) => name.startsWith(this.prefix)).map(([, text]) => JSON.parse(text));
  }

  set(id, value) {
    this.attempt((storage) => storage.setItem(this.prefix + id, JSON.stringify(value)));
  }

  remove(id) {
    this.attempt((storage) => storage.removeItem(this.prefix + id));
  }

  attempt(use) {
    try {
      return use(window[this.storage]);
    } catch {
      return null;
    }
  }
}
