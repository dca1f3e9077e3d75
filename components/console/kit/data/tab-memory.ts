// What one tab remembers across reloads: who was signed in, and the text that they have not saved.

const PREFIX = 'console:';

/** What this page has written. A browser may forbid or fill the storage, and this still holds it. */
const written = new Map<string, unknown>();
const watchers = new Set<() => void>();

function withStorage<Result>(work: (storage: Storage) => Result): Result | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}

export function watchMemory(watcher: () => void): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

export function recall<Value>(name: string): Value | undefined {
  if (written.has(name)) return written.get(name) as Value | undefined;
  return withStorage(
    (storage) => JSON.parse(storage.getItem(PREFIX + name) ?? 'null') ?? undefined,
  );
}

/** `undefined` forgets. */
export function remember(name: string, value: unknown): void {
  written.set(name, value);
  withStorage((storage) =>
    value === undefined
      ? storage.removeItem(PREFIX + name)
      : storage.setItem(PREFIX + name, JSON.stringify(value)),
  );
  watchers.forEach((watcher) => watcher());
}

export function forgetAll(): void {
  written.clear();
  withStorage((storage) =>
    Object.keys(storage)
      .filter((key) => key.startsWith(PREFIX))
      .forEach((key) => storage.removeItem(key)),
  );
}

/** One person's drafts are never offered to the next. */
export function noteSignedIn(personId: string): void {
  if (recall('person') !== personId) forgetAll();
  remember('person', personId);
}

export function wasSignedIn(): boolean {
  return recall('person') !== undefined;
}
