'use client';

import { Pencil, Play, Users } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useRef, type ReactElement } from 'react';
import { useSave } from '@/components/console/kit/data/use-save';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { ArchivedBadge, InventedBadge, Status } from '@/components/console/kit/status';
import { Coordinates } from '@/components/console/kit/values';
import { useWorkspace } from '@/components/console/workspace/context';
import { Slot } from '@/components/console/workspace/feature';
import { Button } from '@/components/ui/button';
import { missionLabels } from '@/lib/records/vocabulary';
import { ArchiveButton } from './archive-button';
import { ApprovalButton, ShareDialog } from './access';
import { MissionDialog } from './mission-dialog';

export function MissionHeader(): ReactElement {
  const t = useTranslations('mission.header');
  const { mission, canChange, canShare, mode } = useWorkspace();
  const { id, version } = mission;
  const { save, saving } = useSave();
  const heading = useRef<HTMLHeadingElement>(null);
  const title = `${id} · ${mission.location}`;

  async function start(): Promise<void> {
    const started = await save(`${t('steps.PENDING')} · ${id}`, (api) =>
      api('PATCH /missions/{id}', { params: { id }, body: { status: 'ACTIVE', version } }),
    );
    // The button has gone, and the focus with it.
    if (started && document.activeElement === document.body) heading.current?.focus();
  }

  // A mode needs the room, and has its own way out.
  if (mode) return <h1 className="sr-only">{title}</h1>;
  return (
    <div className="flex shrink-0 gap-x-6 gap-y-2 px-4 py-2 max-lg:flex-col lg:items-center">
      <div className="flex min-w-0 flex-1 items-center gap-x-3 gap-y-1 max-sm:flex-wrap">
        <h1
          ref={heading}
          tabIndex={-1}
          title={title}
          className="truncate text-lg font-semibold tracking-tight outline-none max-sm:w-full"
        >
          {title}
        </h1>
        <Status status={mission.status} />
        {mission.archivedAt && <ArchivedBadge />}
        {mission.example && <InventedBadge kind="example" />}
        <p className="min-w-0 flex-1 truncate text-xs text-muted">
          <Coordinates position={mission} /> · {t('radius', { km: mission.radiusKm })}
          {missionLabels.map((name) => mission[name] && ` · ${mission[name]}`)}
        </p>
      </div>
      {/* Start stands at the open end of the row, so that no button takes its place when it goes. */}
      <div className="flex flex-wrap gap-2">
        {canChange && (
          <>
            <DialogButton
              icon={Pencil}
              reopenAs={`edit ${id}`}
              dialog={(close) => <MissionDialog mission={mission} onClose={close} />}
            >
              {t('edit')}
            </DialogButton>
            {canShare && (
              <DialogButton icon={Users} dialog={(close) => <ShareDialog onClose={close} />}>
                {t('share')}
              </DialogButton>
            )}
          </>
        )}
        {canShare && <ApprovalButton />}
        <Slot name="headerActions" />
        {canChange && <ArchiveButton />}
        {canChange && mission.status === 'PENDING' && (
          <Button
            size="sm"
            variant="primary"
            className="lg:-order-1"
            aria-disabled={saving}
            onClick={start}
          >
            <Play aria-hidden />
            {t('steps.PENDING')}
          </Button>
        )}
      </div>
    </div>
  );
}
