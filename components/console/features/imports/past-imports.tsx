'use client';

import { Undo2 } from 'lucide-react';
import { useFormatter, useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import {
  KeptFileLink,
  KeptFileList,
  useKeptFiles,
} from '@/components/console/kit/files/kept-files';
import { IgnoredList, SkippedRows } from '@/components/console/kit/files/left-out';
import { FormButton, ViewButton } from '@/components/console/kit/forms/dialogs';
import { Dash, Time } from '@/components/console/kit/values';
import { Badge } from '@/components/ui/badge';
import { Select } from '@/components/ui/field';
import { FaultNotice, Notice } from '@/components/ui/notice';
import { Empty, Panel } from '@/components/ui/panel';
import { Table, TableHead } from '@/components/ui/table';
import type { Worded } from '@/lib/errors/phrase';
import type { Flight } from '@/lib/records/schemas/flight';
import type { PastImport, Undone } from '@/lib/records/schemas/import';
import { FlightOptions } from './destination-select';

interface Props {
  missionId: string;
  item: Worded<PastImport>;
}

function LeftOutButton({ item }: Pick<Props, 'item'>): ReactElement {
  const t = useTranslations('imports.past');
  const title = t('leftOutOf', { filename: item.filename });
  return (
    <ViewButton variant="quiet" aria-label={title} label={t('leftOut')} title={title} wide>
      <div className="-m-4 sm:-m-5">
        {item.skippedCount > 0 && <SkippedRows {...item} />}
        <IgnoredList ignored={item.ignored} />
      </div>
    </ViewButton>
  );
}

function GiveButton({ missionId, item, flights }: Props & { flights: Flight[] }): ReactElement {
  const t = useTranslations('imports.past');
  const title = t('giveOf', { filename: item.filename });

  return (
    <FormButton
      aria-label={title}
      label={t('give')}
      title={title}
      submitLabel={t('giveConfirm')}
      onSubmit={(api, value) =>
        api('PATCH /missions/{id}/imports/{importId}', {
          params: { id: missionId, importId: item.id },
          body: { flight: value('flight') },
        })
      }
    >
      <p>{t('giveText')}</p>
      <Select name="flight" required label={t('flight')}>
        <option value="">{t('choose')}</option>
        <FlightOptions flights={flights} />
      </Select>
    </FormButton>
  );
}

function UndoButton({
  missionId,
  item,
  onUndone,
}: Props & { onUndone(undone: Undone): void }): ReactElement {
  const t = useTranslations('imports.past');
  const title = t('undoOf', { filename: item.filename });
  const params = { id: missionId, importId: item.id };

  return (
    <FormButton
      aria-label={title}
      icon={Undo2}
      label={t('undo')}
      title={title}
      submitLabel={t('undoConfirm')}
      onSubmit={async (api) =>
        onUndone(await api('DELETE /missions/{id}/imports/{importId}', { params }))
      }
    >
      <p>{t('undoText')}</p>
      {item.flightId && <p>{t('undoFlight', { flight: item.flightId })}</p>}
    </FormButton>
  );
}

const COUNTS = ['detections', 'zones', 'repeats', 'skippedCount'] as const;

interface PastImportsProps {
  missionId: string;
  /** As the server rendered the page. */
  initial: Worded<PastImport>[];
  flights: Flight[];
}

export function PastImports({ missionId, initial, flights }: PastImportsProps): ReactElement {
  const t = useTranslations('imports.past');
  const format = useFormatter();
  const [undone, setUndone] = useState<Undone | null>(null);
  const { data, error } = useApiQuery(
    'GET /missions/{id}/imports',
    { params: { id: missionId } },
    { initial: { items: initial } },
  );
  const items = data?.items ?? [];
  const kept = useKeptFiles(missionId);
  const fileOf = new Map(kept.files.map((file) => [file.importId, file]));
  const nameOf = ({ id, filename }: Worded<PastImport>): ReactElement | string => {
    const file = fileOf.get(id);
    return file ? <KeptFileLink file={file} /> : filename;
  };
  const mayBeGiven = (item: Worded<PastImport>): boolean =>
    !item.undoneAt && item.detections + item.repeats > 0;

  return (
    <Panel title={t('title')}>
      {undone && (
        <Notice tone="ok" className="m-4 mb-2">
          {t('undone', undone)}
        </Notice>
      )}
      {!data ? (
        <FaultNotice error={error} className="m-4" />
      ) : items.length === 0 ? (
        <Empty title={t('none')} text={t('noneText')} />
      ) : (
        <Table label={t('table')}>
          <TableHead
            columns={[
              t('file'),
              flights.length > 0 && t('flight'),
              ...COUNTS.map((name) => ({ right: t(`counts.${name}`) })),
              { unseen: t('actions') },
            ]}
          />
          <tbody>
            {items.map((item) => (
              <tr key={item.id}>
                <th scope="row" className="min-w-40 font-medium wrap-anywhere">
                  {nameOf(item)}
                  <span className="block font-normal text-muted">
                    <Time value={item.createdAt} /> · {item.author}
                  </span>
                </th>
                {flights.length > 0 && (
                  <td className="whitespace-nowrap">
                    {item.flightId ??
                      (mayBeGiven(item) ? (
                        <GiveButton {...{ missionId, item, flights }} />
                      ) : (
                        <Dash />
                      ))}
                  </td>
                )}
                {COUNTS.map((name) => (
                  <td key={name} className="text-right">
                    {format.number(item[name])}
                  </td>
                ))}
                <td>
                  <div className="flex items-center justify-end gap-2 whitespace-nowrap">
                    {item.skippedCount + item.ignored.length > 0 && <LeftOutButton item={item} />}
                    {item.undoneBy ? (
                      <Badge icon={<Undo2 aria-hidden />}>
                        {t('undoneBy', { name: item.undoneBy })}
                      </Badge>
                    ) : (
                      <UndoButton missionId={missionId} item={item} onUndone={setUndone} />
                    )}
                  </div>
                </td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
    </Panel>
  );
}

/** The kept files that are no imports. Only here can a withdrawn flight's log still be found. */
export function OtherKeptFiles({ missionId }: { missionId: string }): ReactElement {
  const t = useTranslations('console.kept');
  const { files, error } = useKeptFiles(missionId);
  const others = files.filter(({ kind }) => kind === 'log' || kind === 'dig-results');
  if (others.length === 0) return <FaultNotice error={error} />;
  return (
    <Panel title={t('others')}>
      <KeptFileList
        files={others}
        noteOf={({ flightId }) => (flightId ? t('logOf', { flightId }) : t('digResults'))}
        className="max-h-96 overflow-y-auto p-4"
      />
    </Panel>
  );
}
