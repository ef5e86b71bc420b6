interface Bindings {
  credentials: {
    ids(): { uid: number; euid: number; gid: number; egid: number };
    setuid(id: number): Status;
    seteuid(id: number): Status;
    setgid(id: number): Status;
    setegid(id: number): Status;
    /** Returns how many groups there are. An empty array only asks that. */
    getgroups(into: Uint32Array): Status;
    setgroups(groups: Uint32Array): Status;
    initgroups(user: string, extraGroup: number): Status;
    userName(id: number): string | undefined;
    userId(name: string): number | undefined;
    groupId(name: string): number | undefined;
  };
}
