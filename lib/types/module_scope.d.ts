// What the wrapper of every module in lib/ provides, beside require, module and exports.

/** Each file in bindings/ adds its native module here. */
interface Bindings {}

declare function binding<Name extends keyof Bindings>(name: Name): Bindings[Name];

/** An embedded npm package. */
declare module 'npm:*';

/** 0 or a count, or a negative errno. */
type Status = number;

type AnyFunction = (...args: any[]) => any;

/** An error with Node's `code`, and whatever else its maker adds. */
type CodedError = Error & { code: string; [key: string]: any };
