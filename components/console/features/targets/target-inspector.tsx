import { Merge, Split } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { DialogButton } from '@/components/console/kit/forms/dialogs';
import { StandingNote } from '@/components/console/kit/status';
import { Coordinates } from '@/components/console/kit/values';
import { useWorkspace } from '@/components/console/workspace/context';
import { Slot } from '@/components/console/workspace/feature';
import { RecordHistory } from '@/components/console/workspace/history';
import { Facts, Inspector, MissingRecord, Section } from '@/components/console/workspace/inspector';
import { Gallery } from '@/components/console/workspace/photos';
import { Notice } from '@/components/ui/notice';
import { CloseUp, photosOf, Reasons, TargetDetections, Warnings } from './evidence';
import { useTargets } from './provider';
import { MergeDialog, SplitDialog } from './regroup-dialogs';
import {
  onVerdictKey,
  TakeBackButton,
  VerdictButtons,
  VerdictNote,
  VerdictStatus,
} from './verdict-controls';

export function TargetInspector({ id: asked }: { id: string }): ReactElement {
  const t = useTranslations();
  const { canChange } = useWorkspace();
  const { chosen, verdicts } = useTargets();
  const target = chosen.data;
  if (!target) return <MissingRecord id={asked} error={chosen.error} />;
  const { id, searchRadiusM, detections } = target;

  const actions = canChange && (
    <>
      <VerdictButtons items={[target]} verdicts={verdicts} />
      <TakeBackButton verdicts={verdicts} className="col-span-2" />
    </>
  );
  return (
    <Inspector
      title={id}
      status={<VerdictStatus item={target} verdicts={verdicts} />}
      actions={actions}
      onKeyDown={(event) => canChange && onVerdictKey(event, verdicts, [target])}
    >
      {id !== asked && <Notice>{t('targets.mergedInto', { asked, id })}</Notice>}
      <StandingNote standing={target.standing} />
      <Warnings target={target} />
      <Slot name="targetSections" target={target} />
      <Gallery photos={photosOf(target)} canRemove={canChange} />
      <div className="grid grid-cols-[6rem_minmax(0,1fr)] items-center gap-4 [&_dl]:grid-cols-1">
        <CloseUp target={target} />
        <Facts
          facts={[
            [t('mission.fields.position'), <Coordinates key="position" position={target} />],
            [t('targets.searchRadius'), t('targets.metres', { value: searchRadiusM })],
          ]}
        />
      </div>
      <Reasons target={target} />
      <Section title={t('targets.detections', { count: detections.length })}>
        <TargetDetections target={target} />
      </Section>
      {canChange && (
        <div className="grid grid-cols-2 gap-2">
          <VerdictNote id={id} className="col-span-2" />
          <DialogButton
            size="sm"
            dialog={(close) => <MergeDialog target={target} onClose={close} />}
          >
            <Merge aria-hidden />
            {t('targets.merge.open')}
          </DialogButton>
          <DialogButton
            size="sm"
            aria-disabled={detections.length < 2}
            dialog={(close) => <SplitDialog target={target} onClose={close} />}
          >
            <Split aria-hidden />
            {t('targets.split.open')}
          </DialogButton>
        </div>
      )}
      <RecordHistory only={{ target: id }} />
    </Inspector>
  );
}
