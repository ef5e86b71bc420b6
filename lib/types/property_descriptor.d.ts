// A descriptor that is written after its module has loaded has no prototype, so that a program's
// `Object.prototype.get` does not join it.
interface PropertyDescriptor {
  __proto__?: null;
}
