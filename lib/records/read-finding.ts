import { AppError } from '@/lib/errors/app-error';
import { checkInput } from '@/lib/errors/parse-input';
import { newFinding, type NewFinding } from './schemas/finding';
import { textLimits } from './vocabulary';

export type StatedFinding = NewFinding & {
  /** Members that are unknown, or whose value was refused, each as JSON text. */
  unread?: Record<string, string>;
  /** A sheet's row of scrap says outright that the whole radius was not searched. */
  isPartSearch?: boolean;
};

const MOST_UNREAD = 30;
const LONGEST_NAME = 60;
const LONGEST_VALUE = 2 * textLimits.notes;

const isKnown = (name: string): boolean => Object.hasOwn(newFinding.shape, name);

/** An option of the request is kept under its name after a `?`. It may have meant "change nothing". */
const mayMatter = (name: string): boolean => isKnown(name) || name.startsWith('?');

/** The finding together with its request's options, none of which is known. */
export function withOptions(input: unknown, search: URLSearchParams): unknown {
  const options = [...search].map(([name, value]) => [`?${name}`, value]);
  return options.length > 0 ? { ...Object(input), ...Object.fromEntries(options) } : input;
}

/** Whether an option or a member that we know was left out, so that the finding may say less than was meant. */
export function lostValues({ unread = {} }: StatedFinding): boolean {
  return Object.keys(unread).some(mayMatter);
}

/**
 * Reads a finding as it was sent. None is refused for an unknown member, and a report of ordnance
 * for nothing but its id. What cannot be read is kept aside, as are the members in `leaveOut`.
 */
export function readFinding(input: unknown, leaveOut: string[] = []): StatedFinding {
  const members = Object.entries(Object(input) as object);
  const sent = new Map<string, unknown>(members);
  const unusable = new Set(leaveOut.filter((name) => sent.get(name) != null));
  const isUsable = ([name]: [string, unknown]): boolean => isKnown(name) && !unusable.has(name);

  for (;;) {
    const checked = checkInput(newFinding, Object.fromEntries(members.filter(isUsable)));
    if (!checked.fields) {
      const aside = members
        .filter((member) => !isUsable(member) && member[1] !== undefined)
        .sort(
          ([a], [b]) =>
            Number(isKnown(b)) - Number(isKnown(a)) || Number(mayMatter(b)) - Number(mayMatter(a)),
        )
        .slice(0, MOST_UNREAD)
        .map(([name, value]) => [
          name.slice(0, LONGEST_NAME).replace(/[\0\p{Surrogate}]/gu, '?'),
          JSON.stringify(value)
            .slice(0, LONGEST_VALUE)
            .replace(/\p{Surrogate}/u, ''),
        ]);
      return aside.length > 0
        ? { ...checked.data, unread: Object.fromEntries(aside) }
        : checked.data;
    }

    const names = checked.fields.flatMap(({ path }) =>
      /^(lat|lon)$/.test(path) ? ['lat', 'lon'] : path,
    );
    // A correction is no new report, and whoever makes it can put it right.
    const isReport =
      sent.get('outcome') === 'ordnance' && (!sent.get('corrects') || unusable.has('corrects'));
    if (!isReport || names.includes('id') || names.every((name) => unusable.has(name)))
      throw new AppError('invalid', { fields: checked.fields });
    for (const name of names) unusable.add(name);
  }
}
