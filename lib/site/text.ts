// The text of the public pages that admins may change. An edit's key is its language and its
// message's key, as in `uk.home.hero.title`.
import { catalogues, type Messages } from '@/lib/i18n/catalogues';
import { locales, type Locale } from '@/lib/i18n/routing';
import { pageNames, type PageName } from './pages';
import { textProblem } from './text-problem';

export type TextEdits = Record<string, string>;
export type TextGroup = PageName | 'everywhere';

/** Where a group's words are, if not under its own name. These take theirs first. */
const sources: Partial<Record<TextGroup, string[]>> = {
  login: ['contact.portal'],
  terms: ['legal.terms'],
  privacy: ['legal'],
  everywhere: ['site'],
};

/** No level of the risk map may come to read as safe, and its warning and sources must stay true. */
const fixed = ['riskMapping.levels', 'riskMapping.overview.warning', 'riskMapping.sources'];

function messagesUnder(key: string, locale: Locale): [string, string][] {
  if (fixed.includes(key)) return [];
  const found = key
    .split('.')
    .reduce<unknown>((inner, name) => Object(inner)[name], catalogues[locale]);
  if (typeof found === 'string') return [[key, found]];
  return Object.keys(found ?? {}).flatMap((name) => messagesUnder(`${key}.${name}`, locale));
}

export interface EditableText {
  group: TextGroup;
  original: string;
}

let editable: Map<string, EditableText> | undefined;

export function editableTexts(): Map<string, EditableText> {
  if (editable) return editable;
  editable = new Map();
  for (const group of new Set([...(Object.keys(sources) as TextGroup[]), ...pageNames])) {
    const prefixes = [...(sources[group] ?? [group]), `meta.${group}`];
    for (const locale of locales)
      for (const [key, original] of prefixes.flatMap((prefix) => messagesUnder(prefix, locale)))
        if (!editable.has(`${locale}.${key}`))
          editable.set(`${locale}.${key}`, { group, original });
  }
  return editable;
}

/** Those that still fit, since a later release may drop a message or one of its placeholders. */
export function usableEdits(edits: TextEdits): TextEdits {
  return Object.fromEntries(
    Object.entries(edits).filter(([key, text]) => {
      const original = editableTexts().get(key)?.original;
      return original !== undefined && !textProblem(text, original);
    }),
  );
}

const lookAlikes: Record<string, string> = { '{': '(', '}': ')', '<': '‹', '>': '›', "'": '’' };

export function editedCatalogues(edits: TextEdits, company: string): Record<Locale, Messages> {
  // Only a message that names the company by default is given the name when it is shown.
  const name = company.replace(/[{}<>']/g, (sign) => lookAlikes[sign] ?? '');
  const edited = { ...catalogues };
  for (const [key, text] of Object.entries(usableEdits(edits))) {
    const path = key.split('.');
    const last = path.pop() ?? '';
    const holder = path.reduce<Record<string, unknown>>(
      (outer, step) => (outer[step] = { ...Object(outer[step]) }),
      edited,
    );
    const isGiven = String(holder[last]).includes('{company}');
    holder[last] = isGiven ? text : text.replace(/\{\s*company\s*\}/g, () => name);
  }
  return edited;
}
