'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useLivePage } from '@/components/console/kit/data/refresh';
import { useDraftText } from '@/components/console/kit/forms/use-draft';
import { Button } from '@/components/ui/button';
import { Choice, Input, Select, Textarea } from '@/components/ui/field';
import { Empty, Panel } from '@/components/ui/panel';
import { groupBy } from '@/lib/group-by';
import type { Locale } from '@/lib/i18n/routing';
import type { SiteText } from '@/lib/records/schemas/site';
import { DraftBar, marked } from './draft-bar';
import { SiteHistory } from './history';
import { useSiteDraft, type SiteDraft } from './use-site-draft';

type Item = SiteText['items'][number];
type Draft = SiteDraft<Record<string, string | undefined>>;

const MOST_FOUND = 60;

function TextField({ item, draft }: { item: Item; draft: Draft }): ReactElement {
  const t = useTranslations('siteEditor.text');
  const language = item.key.slice(0, 2) as Locale;
  const text = draft.changes[item.key] ?? item.text;
  const set = (typed: string): void =>
    draft.change({ [item.key]: typed === item.text ? undefined : typed });
  return (
    <div className="grid min-w-0 content-start gap-2">
      <Textarea
        name={item.key}
        label={t(`languages.${language}`)}
        lang={language}
        rows={Math.min(Math.ceil(item.default.length / 48), 12)}
        value={text}
        onChange={({ target }) => set(target.value)}
        {...marked(draft.problems[`changes.${item.key}`])}
      />
      {text !== item.default && (
        <div className="grid justify-items-start gap-2 border-l-2 border-accent pl-3 text-sm">
          <p className="wrap-anywhere whitespace-pre-line text-muted">
            <span className="font-medium text-ink">{t('default')}</span>{' '}
            <span lang={language}>{item.default}</span>
          </p>
          <Button
            size="sm"
            onClick={({ currentTarget }) => {
              (currentTarget.form?.elements.namedItem(item.key) as HTMLElement | null)?.focus();
              set(item.default);
            }}
          >
            {t('useDefault')}
          </Button>
        </div>
      )}
    </div>
  );
}

interface TextEditorProps {
  saved: SiteText;
  /** The name of each page, in the site's order. */
  pages: Record<string, string>;
}

export function TextEditor({ saved, pages }: TextEditorProps): ReactElement {
  const t = useTranslations('siteEditor.text');
  useLivePage();
  const asSent = (changes: Draft['changes']): Record<string, string> =>
    changes as Record<string, string>;
  const draft: Draft = useSiteDraft('text', saved.version, {
    save: (api, changes: Draft['changes'], version) =>
      api('PATCH /site/text', { body: { changes: asSent(changes), version } }),
    preview: (api, changes) => api('PUT /site/preview', { body: { changes: asSent(changes) } }),
  });
  const [chosenPage, setPage] = useDraftText('site:page');
  const page = chosenPage || 'home';
  const [search, setSearch] = useState('');
  const [onlyChanged, setOnlyChanged] = useState(false);

  const wanted = search.trim().toLowerCase();
  const isFiltered = Boolean(wanted) || onlyChanged;
  // By what is saved, so that a row does not leave while it is being typed in.
  const isWanted = (item: Item): boolean =>
    isFiltered
      ? `${item.text}\n${item.default}`.toLowerCase().includes(wanted) &&
        (!onlyChanged || item.text !== item.default || item.key in draft.changes)
      : item.page === page;
  const isRefused = (item: Item): boolean => `changes.${item.key}` in draft.problems;

  const messages = [...groupBy(saved.items, ({ key }) => key.slice(3)).values()];
  const found = messages.filter((languages) => languages.some(isWanted));
  const listed = wanted ? found.slice(0, MOST_FOUND) : found;
  // A refusal on a page that is not on screen would otherwise have to be hunted for.
  const rows = [
    ...messages.filter((one) => one.some(isRefused) && !listed.includes(one)),
    ...listed,
  ];
  const previewed = (isFiltered && listed[0]?.[0]?.page) || page;

  return (
    <div className="grid grid-cols-1 gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
      <div className="grid grid-cols-1 content-start gap-2">
        <div className="grid grid-cols-1 items-end gap-3 sm:grid-cols-[1fr_1fr_auto]">
          <Select
            label={t('page')}
            value={page}
            onChange={({ target }) => {
              setPage(target.value);
              setSearch('');
              setOnlyChanged(false);
            }}
          >
            {Object.entries(pages).map(([name, label]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </Select>
          <Input
            type="search"
            label={t('search')}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
          />
          <Choice checked={onlyChanged} onChange={({ target }) => setOnlyChanged(target.checked)}>
            {t('onlyChanged')}
          </Choice>
        </div>
        <form
          autoComplete="off"
          className="grid grid-cols-1 gap-4 **:scroll-mt-36"
          onSubmit={(event) => {
            event.preventDefault();
            draft.save(t('what'));
          }}
        >
          <DraftBar draft={draft} previewPage={previewed === 'everywhere' ? 'home' : previewed} />
          <Panel title={isFiltered ? t('found', { count: found.length }) : (pages[page] ?? '')}>
            <p className="px-4 pt-3 text-xs text-muted">
              {t.rich('hint', { company: '{company}', code: (words) => <code>{words}</code> })}
            </p>
            {rows.length === 0 && <Empty title={t('none')} />}
            {rows.map((languages, index) => (
              <div
                key={languages[0]?.key}
                role="group"
                aria-label={t('entry', { number: index + 1 })}
                className="grid grid-cols-1 gap-x-4 gap-y-2 border-line p-4 not-last:border-b md:grid-cols-2"
              >
                {(isFiltered || languages[0]?.page !== page) && (
                  <p className="col-span-full text-xs text-accent">
                    {pages[languages[0]?.page ?? '']}
                  </p>
                )}
                {languages.map((item) => (
                  <TextField key={item.key} item={item} draft={draft} />
                ))}
              </div>
            ))}
            {listed.length < found.length && <Empty title={t('more')} />}
          </Panel>
        </form>
      </div>
      <SiteHistory
        documentKey="text"
        labelOf={(key) => pages[saved.items.find((item) => item.key === key)?.page ?? '']}
      />
    </div>
  );
}
