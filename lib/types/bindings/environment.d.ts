interface Bindings {
  environment: {
    get(name: string): string | undefined;
    set(name: string, value: string): void;
    unset(name: string): void;
    names(): string[];
    /** How often this thread's dates have been made to follow TZ. */
    zoneChanges(): number;
  };
}
