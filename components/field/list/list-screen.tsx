import { Plus, RefreshCw } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { useField } from '@/components/field/context';
import { Button, Note, Part, plainButton, Screen } from '@/components/field/controls';
import { FieldMap } from '@/components/field/map/field-map';
import { formPlace } from '@/components/field/use-place';
import { apiAddress } from '@/lib/api/client';
import { Answers } from './answers';
import { CopyAge } from './copy-age';
import { TargetRows, type RowsProps } from './target-rows';

interface ListProps extends RowsProps {
  copiedAt: number;
  /** The target that was open before this screen. */
  cameFrom?: string;
}

export function ListScreen({
  list,
  ground,
  fix,
  copiedAt,
  cameFrom,
  view,
  setView,
}: ListProps): ReactElement {
  const t = useTranslations('field');
  const { link, busy, reached } = useField();
  const { id, name } = list;
  const unlisted = ground.answers.get(null) ?? [];
  return (
    <Screen title={`${id} · ${name ?? list.location}`} startAt={cameFrom}>
      {list.example && <Note>{t('list.example')}</Note>}
      <div className="grid grid-cols-[1fr_auto] items-center gap-2">
        <CopyAge listId={id} copiedAt={copiedAt} />
        <Button aria-label={t('list.renew')} onClick={() => link.contact({ insist: true })}>
          <RefreshCw
            aria-hidden
            className={busy && reached ? 'motion-safe:animate-spin' : undefined}
          />
        </Button>
      </div>
      <Note tone="hazard">{t('caution')}</Note>
      <FieldMap {...{ list, ground, fix }} />
      <a href={`#${formPlace({ listId: id, target: null })}`} className={plainButton}>
        <Plus aria-hidden />
        {t('list.reportUnlisted')}
      </a>
      <TargetRows {...{ list, ground, fix, view, setView }} />
      {unlisted.length > 0 && (
        <Part title={t('list.unlisted')}>
          <Answers answers={unlisted} />
        </Part>
      )}
      <Part title={t('list.files')}>
        <div className="grid grid-cols-2 gap-2">
          {(['gpx', 'kml'] as const).map((format) => (
            <a
              key={format}
              download
              href={apiAddress('GET /dig-lists/{id}/export', { params: { id }, query: { format } })}
              className={plainButton}
            >
              {format.toUpperCase()}
            </a>
          ))}
        </div>
      </Part>
    </Screen>
  );
}
