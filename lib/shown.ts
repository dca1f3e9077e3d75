import { cache } from 'react';
import { processWide } from './process-wide';

interface Shown<Value> {
  /** Undefined until lib/site/content has read it. */
  get(): Value | undefined;
  set(value: Value): void;
  /** For the rest of the page that is being rendered, and no other. */
  preview(value: Value): void;
}

// Outside a server component `cache` keeps nothing, so no preview reaches a mail or a file.
const previews = cache(() => new Map<string, unknown>());

/** Something that admins edit, held where code that knows no database can read it. */
export function shown<Value>(name: string): Shown<Value> {
  const live = processWide<{ value?: Value }>(`shown-${name}`, () => ({}));
  return {
    get: () => (previews().get(name) as Value | undefined) ?? live.value,
    set: (value) => void (live.value = value),
    preview: (value) => void previews().set(name, value),
  };
}
