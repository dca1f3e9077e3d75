'use client';

import { clsx } from 'clsx';
import { Ban, Clock, KeyRound, Plus, Settings } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import {
  changeDisplaySettings,
  timeZones,
  useDisplaySettings,
} from '@/components/console/kit/display-settings';
import {
  DialogButton,
  FormButton,
  FormDialog,
  ViewButton,
} from '@/components/console/kit/forms/dialogs';
import { MomentInput, readMoment } from '@/components/console/kit/forms/fields';
import { RadioGroup } from '@/components/console/kit/forms/radio-group';
import { ArchivedBadge } from '@/components/console/kit/status';
import { Time } from '@/components/console/kit/values';
import { Badge } from '@/components/ui/badge';
import { Choice, Choices, Input } from '@/components/ui/field';
import { FaultNotice, Notice } from '@/components/ui/notice';
import { coordinateFormats } from '@/lib/geo/format';
import type { IssuedKey, SensorKey } from '@/lib/records/schemas/key';
import { textLimits } from '@/lib/records/vocabulary';

function NewKeyDialog({
  onIssued,
  onClose,
}: {
  onIssued: (key: IssuedKey) => void;
  onClose: () => void;
}): ReactElement {
  const t = useTranslations('config.keys');
  const [all, setAll] = useState(false);
  // Without the archived ones, a key to read a finished mission would have to be for all.
  const missions = useApiQuery('GET /missions', { query: { archived: 'all' } });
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
      <RadioGroup
        legend={t('missions')}
        name="scope"
        notInForm
        options={['allMissions', 'chosenMissions']}
        labelOf={(scope) => t(scope)}
        value={all ? 'allMissions' : 'chosenMissions'}
        onChange={(scope) => setAll(scope === 'allMissions')}
      >
        {!all && (
          <div className="max-h-48 overflow-y-auto pl-6">
            <FaultNotice error={missions.error} />
            {missions.data?.items
              .toSorted((a, b) => Number(Boolean(a.archivedAt)) - Number(Boolean(b.archivedAt)))
              .map(({ id, location, archivedAt }) => (
                <Choice key={id} name="missions" value={id}>
                  {id} · {location} {archivedAt && <ArchivedBadge />}
                </Choice>
              ))}
          </div>
        )}
      </RadioGroup>
      <Choices legend={t('rights')}>
        <Choice name="canWrite">{t('canWrite')}</Choice>
        <Choice name="canRead">{t('canRead')}</Choice>
      </Choices>
      <MomentInput name="expiresAt" label={t('expiresOptional')} />
    </FormDialog>
  );
}

const stateIcons = {
  active: <KeyRound aria-hidden />,
  expired: <Clock aria-hidden />,
  revoked: <Ban aria-hidden />,
};

function KeyItem({ item }: { item: SensorKey }): ReactElement {
  const t = useTranslations('config.keys');
  const rights = t(!item.canWrite ? 'readsOnly' : item.canRead ? 'addsAndReads' : 'addsOnly');
  const facts = {
    missions: `${item.missions?.join(', ') ?? t('allMissions')} · ${rights}`,
    lastHeard: item.lastHeardAt ? <Time value={item.lastHeardAt} /> : t('never'),
    expires: item.expiresAt ? <Time value={item.expiresAt} /> : t('never'),
  };
  return (
    <li className="grid grid-cols-1 gap-1 px-4 py-3 text-[0.8125rem]">
      <div className="flex flex-wrap items-center gap-2">
        <span className="min-w-0 text-sm font-medium wrap-anywhere">{item.name}</span>
        <Badge tone={item.state === 'active' ? 'ok' : 'neutral'} icon={stateIcons[item.state]}>
          {t(`states.${item.state}`)}
        </Badge>
        <span className="grow" />
        {item.state === 'active' && (
          <FormButton
            aria-label={t('revokeNamed', { name: item.name })}
            label={t('revoke')}
            title={t('revokeNamed', { name: item.name })}
            submitLabel={t('revoke')}
            onSubmit={(api) => api('DELETE /keys/{id}', { params: { id: item.id } })}
          >
            <p>{t('revokeText')}</p>
          </FormButton>
        )}
      </div>
      <dl className="grid gap-x-4 gap-y-1 sm:grid-cols-[2fr_1fr_1fr]">
        {(['missions', 'lastHeard', 'expires'] as const).map((fact) => (
          <div key={fact}>
            <dt className="text-xs text-muted">{t(fact)}</dt>
            <dd>{facts[fact]}</dd>
          </div>
        ))}
      </dl>
    </li>
  );
}

function SensorKeys(): ReactElement {
  const t = useTranslations('config.keys');
  const [issued, setIssued] = useState<IssuedKey | null>(null);
  const { data, error } = useApiQuery('GET /keys', {});
  const isSpent = data?.items.some(({ id, state }) => id === issued?.id && state !== 'active');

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
          icon={Plus}
          dialog={(close) => <NewKeyDialog onClose={close} onIssued={setIssued} />}
        >
          {t('new')}
        </DialogButton>
      </div>
      {issued && !isSpent && (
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
      <FaultNotice error={error} />
      {!error && !data?.items.length && (
        <p className="rounded-sm border border-dashed border-line p-4 text-center text-sm text-muted">
          {t(data ? 'none' : 'loading')}
        </p>
      )}
      {data && data.items.length > 0 && (
        <ul aria-label={t('title')} className="divide-y divide-line rounded-sm border border-line">
          {data.items.map((item) => (
            <KeyItem key={item.id} item={item} />
          ))}
        </ul>
      )}
    </section>
  );
}

export function DisplayChoices(): ReactElement {
  const t = useTranslations('config.display');
  const settings = useDisplaySettings();
  return (
    <section>
      <h3 className="text-sm font-semibold">{t('title')}</h3>
      <p className="mt-1 text-sm text-muted">{t('lead')}</p>
      <div className="mt-4 grid gap-4 sm:grid-cols-2">
        <RadioGroup
          legend={t('coordinates')}
          name="coordinates"
          options={coordinateFormats}
          labelOf={(coordinates) => t(coordinates)}
          value={settings.coordinates}
          onChange={(coordinates) => changeDisplaySettings({ coordinates })}
        />
        <RadioGroup
          legend={t('time')}
          name="time"
          options={timeZones}
          labelOf={(time) => t(time)}
          value={settings.time}
          onChange={(time) => changeDisplaySettings({ time })}
        />
      </div>
    </section>
  );
}

export function ConfigButton({ admin }: { admin: boolean }): ReactElement {
  const t = useTranslations('config');
  // On a laptop, an admin's header in Ukrainian is one row only without this word.
  const label = (
    <span className={clsx('max-[22rem]:sr-only', admin && 'xl:max-2xl:[&:lang(uk)]:sr-only')}>
      {t('title')}
    </span>
  );
  return (
    <ViewButton icon={Settings} label={label} title={t('title')} wide={admin}>
      <DisplayChoices />
      {admin && <SensorKeys />}
    </ViewButton>
  );
}
