import { requireAdmin, type Actor } from '@/lib/access/actor';
import { database } from '@/lib/db';
import { AppError } from '@/lib/errors/app-error';
import { parseInput } from '@/lib/errors/parse-input';
import { phrase } from '@/lib/errors/phrase';
import { textChange, type SiteText, type TextChanges } from '@/lib/records/schemas/site';
import { editableTexts, usableEdits, type TextEdits } from '@/lib/site/text';
import { textProblem } from '@/lib/site/text-problem';
import { saveDocument } from './documents';
import { readDocument } from './read-document';

export async function getText(actor: Actor): Promise<SiteText> {
  requireAdmin(actor);
  const { version, value } = await readDocument<TextEdits>(await database(), 'text');
  const edits = usableEdits(value ?? {});
  const items = [...editableTexts()].map(([key, { group, original }]) => ({
    key,
    page: group,
    default: original,
    text: edits[key] ?? original,
  }));
  return { version, items };
}

/** Refuses any text that a page could not show, and says why of each. */
export function checkTextChanges(changes: TextChanges): void {
  const fields = Object.entries(changes).flatMap(([key, text]) => {
    const original = editableTexts().get(key)?.original;
    const isDefault = text === null || text === original;
    const reason =
      original === undefined
        ? phrase('site.text.noSuch')
        : !isDefault && textProblem(text, original);
    return reason ? [{ path: `changes.${key}`, reason }] : [];
  });
  if (fields.length > 0) throw new AppError('invalid', { fields });
}

export function withTextChanges(current: TextEdits | null, changes: TextChanges): TextEdits | null {
  const kept = Object.entries({ ...current, ...changes }).filter(
    (edit): edit is [string, string] =>
      edit[1] !== null && edit[1] !== editableTexts().get(edit[0])?.original,
  );
  return kept.length > 0 ? Object.fromEntries(kept) : null;
}

export async function changeText(actor: Actor, input: unknown): Promise<{ version: number }> {
  requireAdmin(actor);
  const { version, changes } = parseInput(changeText.body, input);
  checkTextChanges(changes);
  const saved = await saveDocument<TextEdits>(actor, 'text', version, (current) =>
    withTextChanges(current, changes),
  );
  return { version: saved.version };
}
changeText.body = textChange;
