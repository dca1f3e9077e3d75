'use client';

import { Ban, Clock, KeyRound, Plus } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/data/use-api-query';
import { DialogButton } from '@/components/console/dialog-button';
import { FormDialog } from '@/components/console/forms/form-dialog';
import { Time } from '@/components/console/values';
import { Badge } from '@/components/ui/badge';
import { Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { Table } from '@/components/ui/table';
import type { IssuedKey, SensorKey } from '@/lib/records/schemas/key';
import { NewKeyDialog } from './new-key-dialog';

const stateIcons = {
  active: <KeyRound aria-hidden />,
  expired: <Clock aria-hidden />,
  revoked: <Ban aria-hidden />,
};

function KeyRow({ item }: { item: SensorKey }): ReactElement {
  const t = useTranslations('config.keys');
  return (
    <tr>
      <th scope="row" className="min-w-28 font-medium wrap-anywhere">
        {item.name}
      </th>
      <td>
        <Badge tone={item.state === 'active' ? 'ok' : 'neutral'} icon={stateIcons[item.state]}>
          {t(`states.${item.state}`)}
        </Badge>
      </td>
      <td>
        {item.missions?.join(', ') ?? t('allMissions')}
        <span className="block text-xs text-muted">
          {t(!item.canWrite ? 'readsOnly' : item.canRead ? 'addsAndReads' : 'addsOnly')}
        </span>
      </td>
      <td>{item.lastHeardAt ? <Time value={item.lastHeardAt} /> : t('never')}</td>
      <td>{item.expiresAt ? <Time value={item.expiresAt} /> : t('never')}</td>
      <td className="text-right">
        {item.state === 'active' && (
          <DialogButton
            size="sm"
            aria-label={t('revokeNamed', { name: item.name })}
            dialog={(close) => (
              <FormDialog
                title={t('revokeNamed', { name: item.name })}
                submitLabel={t('revoke')}
                onClose={close}
                onSubmit={(api) => api('DELETE /keys/{id}', { params: { id: item.id } })}
              >
                <p>{t('revokeText')}</p>
              </FormDialog>
            )}
          >
            {t('revoke')}
          </DialogButton>
        )}
      </td>
    </tr>
  );
}

export function SensorKeys(): ReactElement {
  const t = useTranslations('config.keys');
  const [issued, setIssued] = useState<IssuedKey | null>(null);
  const { data, error } = useApiQuery('GET /keys', {});

  return (
    <section className="mt-5 grid grid-cols-1 gap-3 border-t border-line pt-5">
      <div className="flex flex-wrap items-start justify-between gap-3">
        <div className="max-w-xl">
          <h3 className="text-sm font-semibold">{t('title')}</h3>
          <p className="mt-1 text-sm text-muted">
            {t.rich('lead', {
              link: (text) => (
                <a href="/api/v1/openapi.json" target="_blank" className="text-accent underline">
                  {text}
                </a>
              ),
            })}
          </p>
        </div>
        <DialogButton
          size="sm"
          dialog={(close) => <NewKeyDialog onClose={close} onIssued={setIssued} />}
        >
          <Plus aria-hidden />
          {t('new')}
        </DialogButton>
      </div>
      {issued && (
        <Notice tone="ok">
          <Input
            label={t('issued', { name: issued.name })}
            hint={t('shownOnce')}
            readOnly
            value={issued.key}
            onFocus={(event) => event.target.select()}
          />
        </Notice>
      )}
      {error && <Notice tone="fault">{error}</Notice>}
      {!error && !data?.items.length && (
        <p className="rounded-sm border border-dashed border-line p-4 text-center text-sm text-muted">
          {t(data ? 'none' : 'loading')}
        </p>
      )}
      {data && data.items.length > 0 && (
        <Table label={t('title')} className="rounded-sm border border-line">
          <thead>
            <tr>
              {(['name', 'state', 'missions', 'lastHeard', 'expires'] as const).map((column) => (
                <th key={column} scope="col">
                  {t(column)}
                </th>
              ))}
              <th scope="col">
                <span className="sr-only">{t('revoke')}</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {data.items.map((item) => (
              <KeyRow key={item.id} item={item} />
            ))}
          </tbody>
        </Table>
      )}
    </section>
  );
}
