/** Days in UTC, as YYYY-MM-DD. Both belong to it. */
export interface Period {
  from: string;
  to: string;
}

export function dayOf(moment: Date): string {
  return moment.toISOString().slice(0, 10);
}

export function isWithin({ from, to }: Period, day: string): boolean {
  return from <= day && day <= to;
}

/** The month (1), quarter (3) or year (12) that holds the day, or the one `back` before it. */
export function periodAround(day: string, months: 1 | 3 | 12, back = 0): Period {
  const month = Number(day.slice(5, 7)) - 1;
  const first = month - (month % months) - back * months;
  const on = (index: number, date: number): string =>
    dayOf(new Date(new Date(day).setUTCMonth(index, date)));
  return { from: on(first, 1), to: on(first + months, 0) };
}

/** Each as YYYY-MM. */
export function monthsOf({ from, to }: Period): string[] {
  const count = (day: string): number => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7));
  return Array.from({ length: count(to) - count(from) + 1 }, (_, index) =>
    periodAround(from, 1, -index).from.slice(0, 7),
  );
}
