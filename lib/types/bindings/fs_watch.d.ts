interface Bindings {
  fs_watch: {
    /** `events` are those of include/rondo/file_watcher.h, or a negative errno. */
    createWatcher(owner: { onEvent(events: number, name: any): void }): Box;
    /** Names come as strings if `wantsText`, and otherwise as ArrayBuffers. */
    startWatcher(box: Box, path: FsPath, wantsText: boolean): Status;
    /** A repeating timer that is none of the program's own. */
    createPoller(owner: { onInterval(): void }, intervalMs: number): Box;
  };
}
