// Web storage in memory.

export class Store {
  items = new Map();

  get length() {
    return this.items.size;
  }

  key = (index) => [...this.items.keys()][index] ?? null;
  getItem = (key) => this.items.get(key) ?? null;
  setItem = (key, value) => this.items.set(key, value);
  removeItem = (key) => this.items.delete(key);
}
