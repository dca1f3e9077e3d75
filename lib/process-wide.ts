/**
 * One value for the whole process. Next.js gives pages, routes and start-up code their own copies
 * of each module, so a module's variable would exist several times.
 */
export function processWide<T>(name: string, create: () => T): T {
  const holder = globalThis as Record<symbol, T | undefined>;
  return (holder[Symbol.for(`terrasift.${name}`)] ??= create());
}
