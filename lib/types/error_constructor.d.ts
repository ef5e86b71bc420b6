// What V8 adds to Error, and internal/error_constructors provides.
interface ErrorConstructor {
  captureStackTrace(target: object, above?: Function): void;
  stackTraceLimit: number;
}
