'use client';

import { Trash2 } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useRouter } from 'next/navigation';
import { useEffect, useState, type ReactElement } from 'react';
import { useLeaveWarning } from '@/components/console/kit/data/provider';
import { useLivePage } from '@/components/console/kit/data/refresh';
import { FormButton } from '@/components/console/kit/forms/dialogs';
import { Options } from '@/components/console/kit/forms/fields';
import { Choice, Input, Select, Textarea } from '@/components/ui/field';
import { Empty, Panel } from '@/components/ui/panel';
import { localePath, locales } from '@/lib/i18n/routing';
import type { Post } from '@/lib/records/schemas/post';
import { postKey, postKinds, postPath, type PostKind } from '@/lib/site/news/terms';
import { DraftBar, marked } from '@/components/console/features/site/draft-bar';
import { SiteHistory } from '@/components/console/features/site/history';
import { useSiteDraft } from '@/components/console/features/site/use-site-draft';
import { BodyField } from './body-field';
import { contentOf, editorPath, fieldsOf, slugFrom, type PostFields } from './fields';

const columns = 'grid grid-cols-1 gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]';

function PostForm({ saved }: { saved?: Post }): ReactElement {
  const t = useTranslations('newsEditor');
  const locale = useLocale();
  const router = useRouter();
  const [created, setCreated] = useState<string>();
  const before = fieldsOf(saved);
  const withChanges = (changes: Partial<PostFields>): PostFields => {
    const fields = { ...before, ...changes };
    return {
      ...fields,
      slug: fields.slug ?? slugFrom(fields['en.title'].trim() || fields['uk.title']),
    };
  };
  const draft = useSiteDraft<Partial<PostFields>>(postKey(saved?.slug ?? ''), saved?.version ?? 0, {
    async save(api, changes, version) {
      const fields = withChanges(changes);
      const [slug, content] = [fields.slug ?? '', contentOf(fields)];
      if (saved)
        await api('PATCH /site/posts/{slug}', { params: { slug }, body: { ...content, version } });
      else setCreated((await api('POST /site/posts', { body: { ...content, slug } })).slug);
    },
    preview: (api, changes) =>
      api('PUT /site/preview', {
        body: { post: { ...contentOf(withChanges(changes)), published: false } },
      }),
  });
  const fields = withChanges(draft.changes);
  useLeaveWarning(Object.keys(draft.changes).length > 0);
  useEffect(() => {
    if (created && !draft.busy) router.replace(localePath(locale, editorPath(created)));
  }, [created, draft.busy, router, locale]);
  if (created) return <Empty title={t('opening')} />;

  const set = <Name extends keyof PostFields>(name: Name, value: PostFields[Name]): void =>
    draft.change({ [name]: value === before[name] ? undefined : value });
  const problem = (path: string): string | undefined =>
    draft.problems[path] ?? draft.problems[`post.${path}`];
  const bound = (
    name: Exclude<keyof PostFields, 'published'>,
    hint?: string,
  ): ReturnType<typeof marked> & {
    value: string;
    onChange: (event: { target: { value: string } }) => void;
  } => ({
    value: fields[name] ?? '',
    onChange: ({ target }) => set(name, target.value),
    // A post with no language is refused at its first field.
    ...marked(problem(name) ?? (name === 'en.title' ? problem('en') : undefined), hint),
  });

  return (
    <form
      noValidate
      autoComplete="off"
      className="grid grid-cols-1 content-start gap-4 **:scroll-mt-36"
      onSubmit={(event) => {
        event.preventDefault();
        draft.save(fields[`${locale}.title`] || fields.slug || t('new'));
      }}
    >
      <DraftBar draft={draft} previewPage="post" />
      <Panel
        title={saved ? t('post') : t('new')}
        aside={
          saved?.published && (
            <a href={localePath(locale, postPath(saved.slug))} className="text-sm text-link">
              {t('view')}
            </a>
          )
        }
      >
        <div className="grid grid-cols-1 gap-3 p-4 sm:grid-cols-2">
          <Select
            label={t('fields.kind')}
            value={fields.kind}
            onChange={({ target }) => set('kind', target.value as PostKind)}
          >
            <Options values={postKinds} labelOf={(kind) => t(`kinds.${kind}`)} />
          </Select>
          <Input
            label={t('fields.slug')}
            readOnly={Boolean(saved)}
            spellCheck={false}
            autoCapitalize="none"
            {...bound('slug', t('slugHint', { path: postPath(fields.slug || '…') }))}
          />
          <div className="col-span-full">
            <Choice
              checked={fields.published}
              onChange={({ target }) => set('published', target.checked)}
            >
              {t('fields.published')}
            </Choice>
            <p className="text-xs text-muted">{t('publishedHint')}</p>
          </div>
        </div>
      </Panel>
      {locales.map((lang) => (
        <Panel key={lang} title={t(`fields.${lang}`)}>
          <div className="grid grid-cols-1 gap-3 p-4">
            <Input label={t('title')} lang={lang} {...bound(`${lang}.title`, t('titleHint'))} />
            <Textarea
              label={t('summary')}
              lang={lang}
              rows={2}
              {...bound(`${lang}.summary`, t('summaryHint'))}
            />
            <BodyField
              lang={lang}
              value={fields[`${lang}.body`]}
              problem={problem(`${lang}.body`)}
              onChange={(body) => set(`${lang}.body`, body)}
            />
          </div>
        </Panel>
      ))}
    </form>
  );
}

export function NewPostEditor(): ReactElement {
  return (
    <div className={columns}>
      <PostForm />
    </div>
  );
}

const members = ['kind', 'published', 'en', 'uk'] as const;

/** `saved` is null for a deleted post, which its history can bring back. */
export function PostEditor({ slug, saved }: { slug: string; saved: Post | null }): ReactElement {
  const t = useTranslations('newsEditor');
  useLivePage();
  return (
    <div className={columns}>
      {saved ? (
        <PostForm saved={saved} />
      ) : (
        <Empty title={t('deletedTitle', { path: postPath(slug) })} text={t('deletedText')} />
      )}
      <div className="grid grid-cols-1 content-start gap-4">
        <SiteHistory
          documentKey={postKey(slug)}
          note={t('restoreNote')}
          emptyLabel={t('states.deleted')}
          labelOf={(member) => {
            const known = members.find((name) => name === member);
            return known && t(`changed.${known}`);
          }}
        />
        {saved && (
          <FormButton
            icon={Trash2}
            label={t('delete')}
            title={t('deleteTitle', { path: postPath(slug) })}
            submitLabel={t('delete')}
            className="justify-self-start"
            onSubmit={(api) => api('DELETE /site/posts/{slug}', { params: { slug } })}
          >
            <p>{t('deleteText')}</p>
          </FormButton>
        )}
      </div>
    </div>
  );
}
