import { Check, CircleSlash, Pencil, Trash2, X } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { FormDialog } from '@/components/console/kit/forms/dialogs';
import { NumberInput, PositionInput, readPosition } from '@/components/console/kit/forms/fields';
import { ConsoleLink } from '@/components/console/kit/links';
import { Coordinates, Dash } from '@/components/console/kit/values';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Input } from '@/components/ui/field';
import { Panel } from '@/components/ui/panel';
import { Table, TableHead } from '@/components/ui/table';
import { localePath } from '@/lib/i18n/routing';
import type { Seed } from '@/lib/records/schemas/seed';
import type { DetectedSeed, MissedSeed, Trial } from '@/lib/records/schemas/trial';
import { textLimits } from '@/lib/records/vocabulary';

interface SeedDialogProps {
  missionId: string;
  /** The one to correct. Without it, a new seed is entered. */
  seed?: Seed;
  onClose(): void;
}

export function SeedDialog({ missionId: id, seed, onClose }: SeedDialogProps): ReactElement {
  const t = useTranslations('trial.seed');
  return (
    <FormDialog
      title={`${seed ? t('correct', { ref: seed.ref }) : t('add')} · ${id}`}
      submitLabel={t('save')}
      onClose={onClose}
      onSubmit={(api, value) => {
        const body = {
          ref: value('ref'),
          ...readPosition(value),
          model: value('model'),
          depthM: value('depthM') ? Number(value('depthM')) : null,
        };
        if (!seed) return api('POST /missions/{id}/seeds', { params: { id }, body: [body] });
        // Only what was edited is sent, so that a colleague's newer values stay.
        const { ref, lat, lon, model, depthM } = body;
        return api('PATCH /missions/{id}/seeds/{seedId}', {
          params: { id, seedId: seed.id },
          body: {
            ...(ref !== seed.ref && { ref }),
            ...((lat !== seed.lat || lon !== seed.lon) && { lat, lon }),
            ...(model !== (seed.model ?? '') && { model }),
            ...(depthM !== seed.depthM && { depthM }),
          },
        });
      }}
    >
      {/* The browser must not offer a seed's values to the next person who uses it. */}
      <Input
        name="ref"
        label={t('ref')}
        required
        autoComplete="off"
        maxLength={textLimits.ref}
        defaultValue={seed?.ref}
      />
      <PositionInput label={t('position')} initial={seed} />
      <Input
        name="model"
        label={t('model')}
        hint={t('optional')}
        autoComplete="off"
        maxLength={textLimits.ordnanceModel}
        defaultValue={seed?.model ?? ''}
      />
      <NumberInput
        name="depthM"
        min={0}
        label={t('depthM')}
        hint={t('optional')}
        autoComplete="off"
        defaultValue={seed?.depthM ?? ''}
      />
      <p className="text-xs text-muted">{t('late')}</p>
    </FormDialog>
  );
}

function RemoveSeedDialog({
  missionId: id,
  seed: { id: seedId, ref },
  onClose,
}: Required<SeedDialogProps>): ReactElement {
  const t = useTranslations('trial.seed');
  return (
    <FormDialog
      deliberate
      title={`${t('remove', { ref })} · ${id}`}
      submitLabel={t('removeConfirm')}
      onClose={onClose}
      onSubmit={(api) => api('DELETE /missions/{id}/seeds/{seedId}', { params: { id, seedId } })}
    >
      <p>{t('late')}</p>
    </FormDialog>
  );
}

const SHOWN_AT_FIRST = 200;
const columns = ['ref', 'result', 'target', 'seenBy', 'model', 'depth', 'position'] as const;
const actions = [
  { name: 'correct', Icon: Pencil, Dialog: SeedDialog },
  { name: 'remove', Icon: Trash2, Dialog: RemoveSeedDialog },
] as const;

function Result({ seed }: { seed: DetectedSeed | MissedSeed }): ReactElement {
  const t = useTranslations('trial.results');
  const result = 'cause' in seed ? 'missed' : seed.dismissed ? 'dismissed' : 'detected';
  const Icon = { missed: X, dismissed: CircleSlash, detected: Check }[result];
  return (
    <>
      <Badge tone={result === 'detected' ? 'accent' : 'fault'} icon={<Icon aria-hidden />}>
        {t(result)}
      </Badge>{' '}
      {seed.recovered && t('recovered')}
    </>
  );
}

interface SeedsPanelProps {
  missionId: string;
  trial: Trial;
  canEdit: boolean;
}

export function SeedsPanel({ missionId, trial, canEdit }: SeedsPanelProps): ReactElement {
  const t = useTranslations();
  const locale = useLocale();
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const [open, setOpen] = useState<{ action: (typeof actions)[number]; seed: Seed } | null>(null);
  const { data } = useApiQuery(
    'GET /missions/{id}/seeds',
    canEdit ? { params: { id: missionId } } : null,
  );
  const stored = new Map(data?.items.map((seed) => [seed.ref, seed]));
  const seeds = [...trial.missed, ...trial.detected].sort((a, b) =>
    a.ref.localeCompare(b.ref, locale, { numeric: true }),
  );
  const path = localePath(locale, `/dashboard/missions/${missionId}`);

  return (
    <Panel
      title={t('trial.page.seeds', { count: seeds.length })}
      aside={
        seeds.length > limit && (
          <Button size="sm" onClick={() => setLimit(Infinity)}>
            {t('trial.page.showAll', { count: limit })}
          </Button>
        )
      }
    >
      <Table label={t('trial.curve.seeds')} className="max-h-[32rem] whitespace-nowrap">
        <TableHead
          columns={[...columns, ...(canEdit ? (['change'] as const) : [])].map((name) =>
            t(`trial.seed.${name}`),
          )}
        />
        <tbody>
          {seeds.slice(0, limit).map((seed) => {
            const own = stored.get(seed.ref);
            const seenBy = 'seenBy' in seed ? seed.seenBy : [];
            return (
              <tr key={seed.ref}>
                <th scope="row" className="font-medium">
                  {seed.ref}
                </th>
                <td>
                  <Result seed={seed} />
                </td>
                <td>
                  {'targetId' in seed ? (
                    <>
                      <ConsoleLink
                        href={`${path}?stage=review&chosen=${seed.targetId}`}
                        className="text-link"
                      >
                        {seed.targetId}
                      </ConsoleLink>{' '}
                      · {t('trial.metres', { value: seed.errorM })}
                    </>
                  ) : (
                    t(`trial.causes.${seed.cause}`)
                  )}
                </td>
                <td>
                  {seenBy.map((sensor) => t(`console.sensors.${sensor}`)).join(', ') || <Dash />}
                </td>
                <td>{seed.model ?? <Dash />}</td>
                <td>
                  {seed.depthM === null ? <Dash /> : t('trial.metres', { value: seed.depthM })}
                </td>
                <td>
                  <Coordinates position={seed} />
                </td>
                {canEdit && (
                  <td>
                    {actions.map((action) => (
                      <Button
                        key={action.name}
                        size="sm"
                        variant="quiet"
                        aria-haspopup="dialog"
                        aria-label={t(`trial.seed.${action.name}`, { ref: seed.ref })}
                        aria-disabled={!own}
                        onClick={() => own && setOpen({ action, seed: own })}
                      >
                        <action.Icon aria-hidden />
                      </Button>
                    ))}
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </Table>
      {open && (
        <open.action.Dialog missionId={missionId} seed={open.seed} onClose={() => setOpen(null)} />
      )}
    </Panel>
  );
}
