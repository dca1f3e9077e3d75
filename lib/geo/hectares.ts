// The survey request's form loads this file in the browser, so it imports nothing.

/** An area's figure in hectares, to a square metre for the smallest plots. */
export function hectares(areaM2: number, locale: string): string {
  return (areaM2 / 10_000).toLocaleString(locale, { maximumFractionDigits: areaM2 < 1000 ? 4 : 2 });
}
