'use client';

import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/data/use-api-query';
import { FormDialog } from '@/components/console/forms/form-dialog';
import { MomentInput, readMoment } from '@/components/console/moment-input';
import { Choice, Choices, Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import type { IssuedKey } from '@/lib/records/schemas/key';
import { textLimits } from '@/lib/records/vocabulary';

export function NewKeyDialog({
  onIssued,
  onClose,
}: {
  onIssued: (key: IssuedKey) => void;
  onClose: () => void;
}): ReactElement {
  const t = useTranslations('config.keys');
  const [all, setAll] = useState(false);
  const missions = useApiQuery('GET /missions', {});
  return (
    <FormDialog
      title={t('new')}
      submitLabel={t('create')}
      onClose={onClose}
      onSubmit={async (api, value, form) => {
        if (!all && !form.has('missions')) throw new Error(t('chooseOne'));
        if (!form.has('canRead') && !form.has('canWrite')) throw new Error(t('chooseRight'));
        const grant = {
          name: value('name'),
          canRead: form.has('canRead'),
          canWrite: form.has('canWrite'),
          missions: all ? null : form.getAll('missions').map(String),
          expiresAt: readMoment(value, 'expiresAt'),
        };
        onIssued(await api('POST /keys', { body: grant }));
      }}
    >
      <Input
        name="name"
        label={t('name')}
        hint={t('nameHint')}
        required
        maxLength={textLimits.name}
      />
      <Choices legend={t('missions')}>
        <Choice type="radio" name="scope" checked={all} onChange={() => setAll(true)}>
          {t('allMissions')}
        </Choice>
        <Choice type="radio" name="scope" checked={!all} onChange={() => setAll(false)}>
          {t('chosenMissions')}
        </Choice>
        {!all && (
          <div className="max-h-48 overflow-y-auto pl-6">
            {missions.error && <Notice tone="fault">{missions.error}</Notice>}
            {missions.data?.items.map(({ id, location }) => (
              <Choice key={id} name="missions" value={id}>
                {id} · {location}
              </Choice>
            ))}
          </div>
        )}
      </Choices>
      <Choices legend={t('rights')}>
        <Choice name="canWrite">{t('canWrite')}</Choice>
        <Choice name="canRead">{t('canRead')}</Choice>
      </Choices>
      <MomentInput name="expiresAt" label={t('expiresOptional')} />
    </FormDialog>
  );
}
