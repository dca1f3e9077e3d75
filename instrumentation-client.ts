// Runs before any page's code. Next.js supports Firefox 111, which lacks these two array methods.
// ESLint forbids what else is too new.
const copying = { toSorted: 'sort', toReversed: 'reverse' } as const;

for (const [name, inPlace] of Object.entries(copying)) {
  if (name in Array.prototype) continue;
  Object.defineProperty(Array.prototype, name, {
    configurable: true,
    writable: true,
    value(this: unknown[], compare?: (a: unknown, b: unknown) => number) {
      return [...this][inPlace](compare);
    },
  });
}

export {};
