'use strict';
// A readable stream of bytes. A reader may bring its own buffer ("BYOB"), which the source is then
// lent to fill. Memory has one owner at a time: each hand-over detaches the giver's ArrayBuffer.

const { undetachable } = require('internal/buffer/bytes');
const { refusal } = require('internal/web_streams/arguments');
const { Queue } = require('internal/web_streams/queue');
const { ReadableState } = require('internal/web_streams/readable_state');

/** @typedef {ArrayBufferView<ArrayBuffer>} View */
/** @typedef {import('internal/web_streams/readable_state').Read} Read */
/** @typedef {{ new (buffer: ArrayBuffer, offset: number, length: number): View, BYTES_PER_ELEMENT?: number }} ViewClass */

/** Buffer's pool is copied, as it also holds chunks that Node does not pool. @param {ArrayBuffer} buffer */
const seize = (buffer) =>
  undetachable.has(buffer) ? buffer.slice(0) : buffer.transferToFixedLength();

/** The buffer of one read, and how far it is filled. */
class Target {
  filled = 0;
  /** Its reader let go while the source had the buffer. What arrives in it joins the queue. */
  isOrphan = false;

  /** @param {View} view @param {ViewClass} Class of the result @param {number} fewestElements */
  constructor({ buffer, byteOffset, byteLength }, Class, fewestElements) {
    this.capacity = buffer.byteLength;
    this.buffer = seize(buffer);
    this.offset = byteOffset;
    this.length = byteLength;
    this.Class = Class;
    this.elementSize = Class.BYTES_PER_ELEMENT ?? 1;
    this.fewestBytes = fewestElements * this.elementSize;
  }

  get room() {
    return new Uint8Array(this.buffer, this.offset + this.filled, this.length - this.filled);
  }

  get hasPartialElement() {
    return this.filled % this.elementSize !== 0;
  }

  /** Takes back all but the first `kept` bytes, as a copy. @param {number} kept */
  cutTo(kept) {
    const rest = new Uint8Array(this.buffer, this.offset + kept, this.filled - kept).slice();
    this.filled = kept;
    return rest;
  }

  result() {
    return new this.Class(this.buffer, this.offset, this.filled / this.elementSize);
  }
}

class ByteState extends ReadableState {
  isBytes = true;
  /** @type {Queue<Uint8Array<ArrayBuffer>>} */
  #pieces = new Queue();
  /** In the order of their reads. @type {Queue<Target>} */
  #targets = new Queue();
  /** What the source has of the first target. @type {{ view: View | null } | undefined} */
  #loan;
  #autoAllocateSize;

  /** @param {number} highWaterMark @param {number} [autoAllocateSize] for reads with no buffer */
  constructor(highWaterMark, autoAllocateSize) {
    super(highWaterMark);
    this.#autoAllocateSize = autoAllocateSize;
  }

  /** @returns {Target | undefined} */
  get target() {
    return this.#targets.length > 0 ? this.#targets.first : undefined;
  }

  /** Its view turns null when the loan ends. */
  get loan() {
    const { target } = this;
    return target && (this.#loan ??= { view: target.room });
  }

  #endLoan() {
    if (this.#loan !== undefined) this.#loan.view = null;
    this.#loan = undefined;
  }

  /** @param {Read} read */
  serve(read) {
    // What came in an orphan may have left reads waiting.
    this.#handOverPieces();
    if (this.queuedSize > 0) return this.#servePiece(read);
    if (this.#autoAllocateSize !== undefined) {
      try {
        this.#targets.push(new Target(new Uint8Array(this.#autoAllocateSize), Uint8Array, 1));
      } catch (error) {
        return read.onError(error);
      }
    }
    super.serve(read);
  }

  /** @param {View} view @param {ViewClass} Class @param {number} fewestElements @param {Read} read */
  readInto(view, Class, fewestElements, read) {
    this.isDisturbed = true;
    if (this.status === 'errored') return read.onError(this.error);
    let target;
    try {
      target = new Target(view, Class, fewestElements);
    } catch (error) {
      return read.onError(error);
    }
    const isFirst = this.#targets.length === 0;
    if (isFirst && this.status === 'closed') return read.onEnd(target.result());
    if (isFirst && this.queuedSize > 0) {
      if (this.#pourInto(target)) {
        this.#refill();
        return read.onChunk(target.result());
      }
      if (this.isDraining) return read.onError(this.#failPartway());
    }
    this.#targets.push(target);
    this.reads.push(read);
    if (isFirst) this.pullIfWanted();
  }

  /** @param {View} chunk */
  enqueue({ buffer, byteOffset, byteLength }) {
    if (!this.isOpen) return;
    const piece = new Uint8Array(seize(buffer), byteOffset, byteLength);
    const { target } = this;
    if (target !== undefined) {
      if (target.buffer.detached) throw refusal('Destination ArrayBuffer is detached');
      this.#endLoan();
      target.buffer = seize(target.buffer);
      if (target.isOrphan) this.#adoptOrphan();
    }
    this.#store(piece);
    if (this.lock?.isByob) this.#deliver(this.#fillTargets());
    else this.#handOverPieces();
    this.pullIfWanted();
  }

  /** Throws, and fails the stream, if a read is left with part of an element. */
  close() {
    if (!this.isOpen) return;
    if (!this.lock?.isByob) this.#handOverPieces();
    if (this.queuedSize > 0) return void (this.isDraining = true);
    if (this.target?.hasPartialElement) throw this.#failPartway();
    this.end();
  }

  /** The source gives the first target back. @param {number} count of new bytes @param {ArrayBuffer} buffer */
  respond(count, buffer) {
    const target = this.#targets.first;
    target.buffer = seize(buffer);
    this.#endLoan();
    if (this.status === 'closed') return this.#returnTargets();
    target.filled += count;
    if (target.isOrphan) {
      this.#adoptOrphan();
      this.#deliver(this.#fillTargets());
    } else if (target.filled >= target.fewestBytes) {
      this.#targets.shift();
      if (target.hasPartialElement)
        this.#store(target.cutTo(target.filled - (target.filled % target.elementSize)));
      this.#deliver([target, ...this.#fillTargets()]);
    }
    this.pullIfWanted();
  }

  discardQueue() {
    super.discardQueue();
    this.#endLoan();
    this.#pieces.clear();
    this.#targets.clear();
  }

  forgetReader() {
    const { target } = this;
    if (target === undefined) return;
    target.isOrphan = true;
    this.#targets.clear();
    this.#targets.push(target);
  }

  /** @param {Uint8Array<ArrayBuffer>} piece */
  #store(piece) {
    if (piece.length === 0) return;
    this.#pieces.push(piece);
    this.queuedSize += piece.length;
  }

  #takePiece() {
    const piece = this.#pieces.shift();
    this.queuedSize -= piece.length;
    return piece;
  }

  /** @param {Read} read */
  #servePiece(read) {
    const piece = this.#takePiece();
    this.#refill();
    read.onChunk(piece);
  }

  /** Serves the waiting reads that brought no buffer. One allocated for them goes unused. */
  #handOverPieces() {
    while (this.reads.length > 0 && this.queuedSize > 0) {
      if (this.#targets.length > 0) this.#targets.shift();
      this.reads.shift().onChunk(this.#takePiece());
    }
  }

  #refill() {
    if (this.isDraining && this.queuedSize === 0) this.end();
    else this.pullIfWanted();
  }

  #adoptOrphan() {
    this.#store(this.#targets.shift().cutTo(0));
  }

  /** Moves queued bytes to it, and tells whether it now has enough. @param {Target} target */
  #pourInto(target) {
    const reachable = Math.min(target.length, target.filled + this.queuedSize);
    const inWholeElements = reachable - (reachable % target.elementSize);
    const isEnough = inWholeElements >= target.fewestBytes;
    const goal = isEnough ? inWholeElements : reachable;
    while (target.filled < goal) {
      const piece = this.#pieces.first;
      const count = Math.min(piece.length, goal - target.filled);
      target.room.set(piece.subarray(0, count));
      if (count === piece.length) this.#pieces.shift();
      else this.#pieces.first = piece.subarray(count);
      this.queuedSize -= count;
      target.filled += count;
    }
    return isEnough;
  }

  /** Delivering can run the program's code, so all the filling comes first. */
  #fillTargets() {
    const full = [];
    while (this.#targets.length > 0 && this.queuedSize > 0)
      if (this.#pourInto(this.#targets.first)) full.push(this.#targets.shift());
    return full;
  }

  /** @param {Target[]} targets */
  #deliver(targets) {
    const reads = targets.map(() => this.reads.shift());
    const isOver = this.status === 'closed';
    targets.forEach((target, i) => reads[i][isOver ? 'onEnd' : 'onChunk'](target.result()));
  }

  #returnTargets() {
    if (this.#targets.first.isOrphan) this.#targets.shift();
    if (this.lock?.isByob) this.#deliver(this.#targets.takeAll());
  }

  #failPartway() {
    const error = refusal('Partial read');
    this.fail(error);
    return error;
  }
}

module.exports = { ByteState };
