'use strict';

const FEWEST_WORTH_COMPACTING = 64;

/**
 * First in, first out, in constant time however long it grows.
 * @template Item
 */
class Queue {
  /** @type {(Item | undefined)[]} */
  #items = [];
  #start = 0;
  length = 0;

  /** Only for a queue that is not empty, like `shift`. */
  get first() {
    return /** @type {Item} */ (this.#items[this.#start]);
  }

  set first(item) {
    this.#items[this.#start] = item;
  }

  /** @param {Item} item */
  push(item) {
    this.#items[this.#start + this.length++] = item;
  }

  shift() {
    const item = this.first;
    this.#items[this.#start++] = undefined;
    this.length--;
    if (this.#start >= FEWEST_WORTH_COMPACTING && this.#start > this.length) {
      this.#items = this.#items.slice(this.#start, this.#start + this.length);
      this.#start = 0;
    } else if (this.length === 0) this.#start = 0;
    return item;
  }

  takeAll() {
    const all = this.#items.slice(this.#start, this.#start + this.length);
    this.clear();
    return /** @type {Item[]} */ (all);
  }

  clear() {
    this.#items = [];
    this.#start = this.length = 0;
  }
}

module.exports = { Queue };
