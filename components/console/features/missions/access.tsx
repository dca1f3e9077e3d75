import { Blend } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { AccessDialog } from '@/components/console/kit/forms/access-dialog';
import { DialogButton, FormDialog } from '@/components/console/kit/forms/dialogs';
import { Coordinates, Time } from '@/components/console/kit/values';
import { useWorkspace } from '@/components/console/workspace/context';
import { Notice } from '@/components/ui/notice';
import type { Approval } from '@/lib/records/schemas/approval';

/** Who works on the mission, and which clients read it. */
export function ShareDialog({ onClose }: { onClose: () => void }): ReactElement {
  const t = useTranslations('mission.share');
  const staffing = useTranslations('staffing.operators');
  const { id } = useWorkspace().mission;
  const operators = useApiQuery('GET /missions/{id}/operators', { params: { id } });
  const clients = useApiQuery('GET /missions/{id}/clients', { params: { id } });

  return (
    <AccessDialog
      title={t('title', { id })}
      submitLabel={t('save')}
      onClose={onClose}
      groups={[
        {
          words: { text: staffing('text'), legend: staffing('legend'), none: staffing('none') },
          people: operators.data?.items.map(({ given, allMissions, ...person }) => ({
            ...person,
            hasAccess: given || allMissions,
            fixed: allMissions ? staffing('all') : undefined,
          })),
          error: operators.error,
          setAccess: (api, personId, given) =>
            api(`${given ? 'PUT' : 'DELETE'} /missions/{id}/operators/{personId}`, {
              params: { id, personId },
            }),
        },
        {
          words: { text: t('text'), legend: t('clients'), none: t('none') },
          people: clients.data?.items.map((client) => ({ ...client, hasAccess: client.shared })),
          error: clients.error,
          setAccess: (api, personId, shared) =>
            api(`${shared ? 'PUT' : 'DELETE'} /missions/{id}/clients/{personId}`, {
              params: { id, personId },
            }),
        },
      ]}
    />
  );
}

const OVERLAPS_NAMED = 10;

function Ground({ ground }: Pick<Approval, 'ground'>): ReactElement {
  const t = useTranslations('mission.header');
  return (
    <>
      <Coordinates position={ground} /> · {t('radius', { km: ground.radiusKm })}
    </>
  );
}

function ApprovalDialog(props: { approval: Approval; onClose: () => void }): ReactElement {
  const t = useTranslations('staffing.approval');
  // What is approved is what was shown, even if the mission is widened while this is open.
  const [{ missionId: id, ground, overlaps, operators, approved, waiting }] = useState(
    props.approval,
  );
  const params = { id };

  return (
    <FormDialog
      title={t('title', { id })}
      submitLabel={t(waiting ? 'approve' : 'withdraw')}
      deliberate
      onClose={props.onClose}
      onSubmit={(api) =>
        waiting
          ? api('PUT /missions/{id}/approval', { params, body: { ground } })
          : api('DELETE /missions/{id}/approval', { params })
      }
    >
      {approved && (
        <Notice>
          <p className="wrap-anywhere">
            {t('approvedBy', { by: approved.by })} · <Time value={approved.at} />
          </p>
          <p>
            <Ground ground={approved.ground} />
          </p>
          {!approved.coversMission && <p>{t('outgrown')}</p>}
        </Notice>
      )}
      <div>
        <h3 className="font-medium">{t('ground')}</h3>
        <p className="text-muted">
          <Ground ground={ground} />
        </p>
      </div>
      {overlaps.length > 0 && (
        <div>
          <h3 className="font-medium">{t('overlaps')}</h3>
          <ul className="wrap-anywhere text-muted">
            {overlaps.slice(0, OVERLAPS_NAMED).map((other) => (
              <li key={other.id}>
                {other.id} · {other.location}
              </li>
            ))}
            {overlaps.length > OVERLAPS_NAMED && (
              <li>{t('more', { count: overlaps.length - OVERLAPS_NAMED })}</li>
            )}
          </ul>
        </div>
      )}
      {operators.length > 0 && (
        <div>
          <h3 className="font-medium">{t('operators')}</h3>
          <p className="wrap-anywhere text-muted">{operators.join(', ')}</p>
        </div>
      )}
      <p>{t(waiting ? 'approveText' : 'withdrawText')}</p>
    </FormDialog>
  );
}

/** For admins, where the mission's operators need an approval or have one. */
export function ApprovalButton(): ReactElement | null {
  const t = useTranslations('staffing.approval');
  const { id } = useWorkspace().mission;
  const { data } = useApiQuery('GET /missions/{id}/approval', { params: { id } });
  if (!data?.waiting && !data?.approved) return null;
  return (
    <DialogButton
      icon={Blend}
      variant={data.waiting ? 'primary' : undefined}
      className="lg:-order-2"
      dialog={(close) => <ApprovalDialog approval={data} onClose={close} />}
    >
      {t(data.waiting ? 'waiting' : 'approved')}
    </DialogButton>
  );
}
