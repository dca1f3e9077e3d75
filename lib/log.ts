type Fields = Record<string, string | number | boolean | null | undefined>;

/** One JSON line per event. Pass ids, counts and codes: never a user's text, address or position. */
export function log(level: 'info' | 'warn' | 'error', event: string, fields: Fields = {}): void {
  console[level](JSON.stringify({ time: new Date().toISOString(), level, event, ...fields }));
}

/** An error's kind and origin. Its message is left out: drivers quote queries' values in it. */
export function errorFields(error: unknown): Fields {
  if (typeof error !== 'object' || error === null) return { error: typeof error };
  const { name, code, stack, cause } = error as Error & { code?: unknown };
  const frame = stack?.match(/^\s+at (.+:\d+:\d+\)?)$/m)?.[1];
  const inner = cause ? errorFields(cause) : {};
  return { error: name, code: typeof code === 'string' ? code : inner.code, at: frame };
}
