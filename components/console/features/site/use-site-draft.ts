import { useLocale, useTranslations } from 'next-intl';
import { useRef, useState } from 'react';
import { useErrorText } from '@/components/console/kit/data/use-api-query';
import { NOTHING_SAVED, useSave } from '@/components/console/kit/data/use-save';
import { readDraftText, useDraftText } from '@/components/console/kit/forms/use-draft';
import { ApiError, type Api } from '@/lib/api/client';
import { localePath } from '@/lib/i18n/routing';

/** Only what was touched, so that a colleague's changes to the rest stand. */
interface Draft<Changes> {
  changes: Changes;
  /** The version on screen when the first change was typed. */
  version?: number;
}

interface Calls<Changes> {
  save: (api: Api, changes: Changes, version: number) => Promise<unknown>;
  preview: (api: Api, changes: Changes) => Promise<unknown>;
}

export interface SiteDraft<Changes> {
  changes: Changes;
  /** A member that is undefined goes back to what is saved. */
  change: (some: Partial<Changes>) => void;
  discard: () => void;
  save: (what: string) => void;
  preview: (page: string) => void;
  busy: boolean;
  refusal: string | null;
  /** Why each field was refused, by its path in the request. */
  problems: Record<string, string>;
}

const none = { refusal: null, problems: {} };

/** Unsaved changes to a document of the site. They outlast a reload and a visit to another page. */
export function useSiteDraft<Changes extends object>(
  key: string,
  shownVersion: number,
  calls: Calls<Changes>,
): SiteDraft<Changes> {
  const t = useTranslations('siteEditor');
  const locale = useLocale();
  const explain = useErrorText();
  const { save, saving } = useSave({ inline: true });
  const sending = useRef(false);
  const [failure, setFailure] = useState<Pick<SiteDraft<Changes>, 'refusal' | 'problems'>>(none);

  const name = `site:${key}`;
  const [text, setText] = useDraftText(name);
  const read = (json = readDraftText(name)): Draft<Changes> => JSON.parse(json || '{"changes":{}}');
  function write(changes: object, version?: number): void {
    const json = JSON.stringify(changes);
    setText(json === '{}' ? '' : JSON.stringify({ changes, version }));
  }

  function noteFailure(error: unknown): never {
    const { fields = [], outdated } = error instanceof ApiError ? error.refusal : {};
    // The newer version comes on screen, so the next save is made knowingly.
    if (outdated) write(read().changes);
    const refusal = outdated ? t('outdated') : fields.length > 0 ? t('refused') : explain(error);
    const problems = Object.fromEntries(fields.map(({ path, reason }) => [path, reason]));
    setFailure({ refusal, problems });
    throw error;
  }

  async function send(what: string, work: (api: Api) => Promise<unknown>): Promise<boolean> {
    sending.current = true;
    setFailure(none);
    const done = await save(what, (api) => work(api).catch(noteFailure));
    sending.current = false;
    if (done) setFailure(none);
    return done;
  }

  return {
    ...failure,
    changes: read(text).changes,
    busy: saving,
    change(some) {
      const { changes, version = shownVersion } = read();
      write({ ...changes, ...some }, version);
    },
    discard() {
      write({});
      setFailure(none);
    },
    async save(what) {
      if (sending.current || !text) return;
      const { changes, version = shownVersion } = read();
      if (!(await send(what, (api) => calls.save(api, changes, version)))) return;
      // What was typed while it was on its way is still unsaved.
      const sent = new Map(Object.entries(changes));
      const later = Object.entries(read().changes).filter(
        ([member, value]) => JSON.stringify(value) !== JSON.stringify(sent.get(member)),
      );
      write(Object.fromEntries(later));
    },
    async preview(page) {
      if (sending.current) return;
      // Opened at the press itself, or the browser would block it.
      const tab = window.open('', '_blank');
      const isReady = await send(t('preview.action'), async (api) => {
        await calls.preview(api, read().changes);
        return NOTHING_SAVED;
      });
      const address = localePath(locale, `/dashboard/site/preview/${page}`);
      if (isReady) (tab ?? window).location.assign(new URL(address, window.location.href));
      else tab?.close();
    },
  };
}
