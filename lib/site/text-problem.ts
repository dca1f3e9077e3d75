import { parse, TYPE, type MessageFormatElement } from '@formatjs/icu-messageformat-parser';
import { phrase, type Phrase } from '@/lib/errors/phrase';

/** Each placeholder and tag as a message would write it, with the kind of value that it needs. */
function usesIn(elements: MessageFormatElement[]): { written: string; needs: TYPE }[] {
  return elements.flatMap((element) => {
    if (element.type === TYPE.literal || element.type === TYPE.pound) return [];
    if (element.type === TYPE.tag)
      return [{ written: `<${element.value}>`, needs: TYPE.tag }, ...usesIn(element.children)];
    // A style such as a currency with no code is found out only by trying it.
    if (element.type === TYPE.number && element.style && typeof element.style === 'object')
      new Intl.NumberFormat('en', element.style.parsedOptions as Intl.NumberFormatOptions);
    const needs = element.type === TYPE.plural ? TYPE.number : element.type;
    const choices = 'options' in element ? Object.values(element.options) : [];
    return [
      { written: `{${element.value}}`, needs },
      ...choices.flatMap(({ value }) => usesIn(value)),
    ];
  });
}

/** Why a page could not show this text in place of the original, if it could not. */
export function textProblem(text: string, original: string): Phrase | null {
  if (!text) return phrase('site.text.empty');
  // In ICU that quotes what follows, which some pages would show and others would not.
  if (/'[{}<>']/.test(text)) return phrase('site.text.apostrophe');

  let used;
  try {
    used = usesIn(parse(text));
  } catch (error) {
    const from = (error as { location?: { start: { offset: number } } }).location?.start.offset;
    const near = [...text.slice(Math.max(0, (from ?? 0) - 10))].slice(0, 40).join('');
    const isTag = /TAG/.test((error as Error).message);
    return phrase(isTag ? 'site.text.brokenTag' : 'site.text.broken', { near });
  }

  const offered = [{ written: '{company}', needs: TYPE.argument }, ...usesIn(parse(original))];
  for (const { written, needs } of used) {
    const same = offered.filter((other) => other.written === written);
    if (same.length === 0) {
      const known = [...new Set(offered.map((other) => other.written))].join(', ');
      return phrase('site.text.unknown', { written, known });
    }
    if (needs !== TYPE.argument && !same.some((other) => other.needs === needs))
      return phrase('site.text.wrongKind', { written });
  }
  return null;
}
