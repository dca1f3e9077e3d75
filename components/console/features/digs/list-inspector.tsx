import { Keyboard, Smartphone, Users } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { Options } from '@/components/console/kit/forms/fields';
import { SecondStepButton } from '@/components/console/kit/forms/second-step';
import { Status } from '@/components/console/kit/status';
import { ProgressBar, Time } from '@/components/console/kit/values';
import { Inspector, MissingRecord, Section } from '@/components/console/workspace/inspector';
import { AddressLink } from '@/components/console/workspace/navigation';
import { Button, buttonClass } from '@/components/ui/button';
import { Select } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { FIELD_APP } from '@/lib/access/return-path';
import { distanceM } from '@/lib/geo/geodesic';
import { localePath } from '@/lib/i18n/routing';
import { NEIGHBOUR_REACH_M } from '@/lib/records/dig-vocabulary';
import { isLeftToSearch, mayBeSeveral } from '@/lib/records/finding-facts';
import type { DigList, DigListEntry } from '@/lib/records/schemas/dig-list';
import { ListStatus, OutcomeBadge } from './badges';
import { ListDownloads, TeamsDialog } from './dig-lists';
import { useShownList } from './queries';
import { TypeUpDialog } from './type-up-dialog';

const AT_ONCE = 50;

const views = {
  all: () => true,
  left: isLeftToSearch,
  changed: ({ changes }) => changes.length > 0,
} satisfies Record<string, (entry: DigListEntry) => boolean>;
type View = keyof typeof views;

function Entry({ listId, entry }: { listId: string; entry: DigListEntry }): ReactElement {
  const t = useTranslations();
  const { targetId, now, changes, findings } = entry;
  const values = {
    id: now.id,
    metres: distanceM(entry, now),
    fromM: entry.searchRadiusM,
    toM: now.searchRadiusM,
    from: t(`console.status.${entry.status}`),
    to: t(`console.status.${now.status}`),
  };
  return (
    <li className="grid gap-1 py-2">
      <div className="flex flex-wrap items-center gap-1.5">
        <AddressLink
          to={{ chosen: now.id, list: listId }}
          className="mr-auto inline-flex min-h-6 items-center font-medium text-accent underline"
        >
          {targetId}
        </AddressLink>
        {findings.map((finding) => (
          <OutcomeBadge key={finding.id} finding={finding} />
        ))}
        <Status status={now.status} />
      </div>
      {mayBeSeveral(entry) && <p className="text-xs text-caution">{t('targets.mayBeSeveral')}</p>}
      {findings.some(({ state }) => state === 'queued') && (
        <p className="text-xs text-caution">{t('digs.states.queued')}</p>
      )}
      {changes.map((change) => (
        <p key={change} className="text-xs text-muted">
          {t(`digStage.list.changes.${change}`, values)}
        </p>
      ))}
    </li>
  );
}

/** A list's targets in their order of work, with what was found and what has changed since. */
function ListEntries({ list }: { list: DigList }): ReactElement {
  const t = useTranslations('digStage.list');
  const [view, setView] = useState<View>('all');
  const [most, setMost] = useState(AT_ONCE);
  const entries = list.entries.filter(views[view]);
  return (
    <Section title={t('targets')}>
      <Select
        label={t('show')}
        hideLabel
        value={view}
        onChange={({ target }) => setView(target.value as View)}
      >
        <Options
          values={Object.keys(views) as View[]}
          labelOf={(name) => t(`views.${name}`, { count: list.entries.filter(views[name]).length })}
        />
      </Select>
      <ol className="divide-y divide-line">
        {entries.slice(0, most).map((entry) => (
          <Entry key={entry.targetId} listId={list.id} entry={entry} />
        ))}
      </ol>
      {entries.length > AT_ONCE && (
        <Button size="sm" aria-disabled={entries.length <= most} onClick={() => setMost(most * 2)}>
          {t('more', { count: Math.min(most, entries.length), total: entries.length })}
        </Button>
      )}
    </Section>
  );
}

export function ListInspector({ id }: { id: string }): ReactElement {
  const t = useTranslations('digStage');
  const goneText = useTranslations('console.saves')('gone');
  const stop = useTranslations('staffing.stop')('forStaff');
  const field = localePath(useLocale(), FIELD_APP);
  const { data: list, error, gone } = useShownList();
  if (!list) return <MissingRecord id={id} error={gone ? goneText : error} />;
  const { name, status, progress, teams, entries, neighbours, gaps, exclusions } = list;
  const isWithdrawn = status === 'withdrawn';
  const changed = entries.filter(({ changes }) => changes.length > 0).length;

  const actions = (
    <>
      <DialogButton
        icon={Users}
        variant="primary"
        aria-disabled={isWithdrawn}
        dialog={(close) => <TeamsDialog list={list} onClose={close} />}
      >
        {t('teams.open')}
      </DialogButton>
      <ListDownloads listId={id} />
      <DialogButton
        icon={Keyboard}
        dialog={(close) => <TypeUpDialog list={list} onClose={close} />}
      >
        {t('typeUp.open')}
      </DialogButton>
      <a href={`${field}#${id}`} className={buttonClass({ size: 'sm' })}>
        <Smartphone aria-hidden />
        {t('list.inField')}
      </a>
    </>
  );

  return (
    <Inspector
      title={name ? `${id} · ${name}` : id}
      status={<ListStatus status={status} stopped={list.stopped} />}
      actions={actions}
    >
      {(list.awaitsApproval || list.stopped) && <Notice tone="caution">{stop}</Notice>}
      <div>
        <p className="font-medium">{t('lists.progress', progress)}</p>
        <ProgressBar label={t('list.progress')} value={progress.done / progress.total} />
      </div>
      {changed > 0 && !isWithdrawn && (
        <Notice tone="caution">{t('list.changed', { count: changed })}</Notice>
      )}
      <p className="wrap-anywhere text-muted">
        {t('list.issued')} <Time value={list.issuedAt} /> · {list.issuedBy}
      </p>
      <Section title={t('list.teams')}>
        <p className="wrap-anywhere text-muted">
          {teams.map(({ email }) => email).join(', ') || t('list.noTeam')}
        </p>
      </Section>
      {!list.awaitsApproval && (
        <Section title={t('list.around', { metres: NEIGHBOUR_REACH_M })}>
          <p className="text-muted">
            {t('list.aroundCounts', {
              neighbours: neighbours.length,
              gaps: gaps.length,
              exclusions: exclusions.length,
            })}
          </p>
        </Section>
      )}
      <ListEntries list={list} />
      <SecondStepButton
        aria-disabled={isWithdrawn}
        label={t('list.withdraw')}
        subject={id}
        seen={id}
        onSubmit={(api, note) =>
          api('POST /dig-lists/{id}/withdraw', { params: { id }, body: { note } })
        }
      >
        <p>{t('list.withdrawMeaning')}</p>
      </SecondStepButton>
    </Inspector>
  );
}
