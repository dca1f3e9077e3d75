'use client';

import { Globe, PencilLine, Plus, Trash2 } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { ConsoleLink } from '@/components/console/kit/links';
import { Time } from '@/components/console/kit/values';
import { Badge } from '@/components/ui/badge';
import { Button, buttonClass } from '@/components/ui/button';
import { Choice } from '@/components/ui/field';
import { FaultNotice } from '@/components/ui/notice';
import { Empty, Panel } from '@/components/ui/panel';
import { localePath } from '@/lib/i18n/routing';
import type { PostPage } from '@/lib/records/schemas/post';
import { languagesOf, textFor } from '@/lib/site/news/terms';
import { editorPath } from './fields';

const icons = { published: Globe, draft: PencilLine, deleted: Trash2 };

function Row({
  post,
  deleted,
}: {
  post: PostPage['items'][number];
  deleted: boolean;
}): ReactElement {
  const t = useTranslations('newsEditor');
  const locale = useLocale();
  const { title, lang } = textFor(post, locale);
  const state = deleted ? 'deleted' : post.published ? 'published' : 'draft';
  const Icon = icons[state];
  const languages = languagesOf(post).map((language) => t(`fields.${language}`));
  return (
    <li className="flex items-start justify-between gap-3 px-4 py-3">
      <div className="min-w-0 wrap-anywhere">
        <ConsoleLink
          href={localePath(locale, editorPath(post.slug))}
          lang={lang}
          className="text-link"
        >
          {title}
        </ConsoleLink>
        <p className="mt-1 text-xs text-muted">
          {t(`kinds.${post.kind}`)} · {languages.join(', ')} · <Time value={post.savedAt} />
        </p>
      </div>
      <Badge tone={state === 'published' ? 'ok' : 'neutral'} icon={<Icon aria-hidden />}>
        {t(`states.${state}`)}
      </Badge>
    </li>
  );
}

export function PostList(): ReactElement {
  const t = useTranslations('newsEditor');
  const history = useTranslations('siteEditor.history');
  const locale = useLocale();
  const [{ deleted, cursor }, show] = useState<{ deleted: boolean; cursor?: string }>({
    deleted: false,
  });
  const { data, error } = useApiQuery('GET /site/posts', {
    query: { limit: 50, cursor, deleted: deleted ? 'true' : undefined },
  });
  const actions = (
    <div className="flex flex-wrap items-center gap-x-4">
      <Choice checked={deleted} onChange={({ target }) => show({ deleted: target.checked })}>
        {t('showDeleted')}
      </Choice>
      <ConsoleLink
        href={localePath(locale, '/dashboard/site/new-post')}
        className={buttonClass({ size: 'sm', variant: 'primary' })}
      >
        <Plus aria-hidden />
        {t('new')}
      </ConsoleLink>
    </div>
  );
  return (
    <Panel title={t('posts')} aside={actions}>
      <FaultNotice error={error} className="m-4" />
      {!data && !error && <Empty title={history('loading')} />}
      {data?.items.length === 0 &&
        (deleted ? (
          <Empty title={t('noneDeleted')} />
        ) : (
          <Empty title={t('none')} text={t('noneText')} />
        ))}
      <ul className="divide-y divide-line text-sm empty:hidden">
        {data?.items.map((post) => (
          <Row key={post.slug} post={post} deleted={deleted} />
        ))}
      </ul>
      {(cursor || data?.next) && (
        <div className="flex justify-end gap-2 border-t border-line p-3">
          <Button size="sm" aria-disabled={!cursor} onClick={() => show({ deleted })}>
            {history('newest')}
          </Button>
          <Button
            size="sm"
            aria-disabled={!data?.next}
            onClick={() => show({ deleted, cursor: data?.next ?? undefined })}
          >
            {history('older')}
          </Button>
        </div>
      )}
    </Panel>
  );
}
