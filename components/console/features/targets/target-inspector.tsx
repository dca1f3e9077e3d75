import { Merge, Split } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { DialogButton, FormButton, FormDialog } from '@/components/console/kit/forms/dialogs';
import { NoteInput } from '@/components/console/kit/forms/fields';
import { StandingNote } from '@/components/console/kit/status';
import { Coordinates } from '@/components/console/kit/values';
import { useWorkspace, type ShownTarget } from '@/components/console/workspace/context';
import { Slot } from '@/components/console/workspace/feature';
import { RecordHistory } from '@/components/console/workspace/history';
import { Facts, Inspector, MissingRecord, Section } from '@/components/console/workspace/inspector';
import { Gallery } from '@/components/console/workspace/photos';
import { Choice, Choices } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { eastNorthM, widened } from '@/lib/geo/offset';
import { boxAround } from '@/lib/geo/position';
import { MERGE_REACH_M } from '@/lib/records/vocabulary';
import {
  CloseUp,
  DetectionSummary,
  photosOf,
  Reasons,
  TargetDetections,
  Warnings,
} from './evidence';
import { TargetMeasures } from './measures';
import { TargetPictures } from './pictures/target-pictures';
import { usePictures, useReadyLayers } from './pictures/use-pictures';
import { onVerdictKey, useTargets } from './provider';
import { TakeBackButton, VerdictButtons, VerdictNote, VerdictStatus } from './verdict-controls';

const NEAREST = 8;

function MergeDialog({ target, onClose }: { target: ShownTarget; onClose(): void }): ReactElement {
  const t = useTranslations('targets.merge');
  const noteLabel = useTranslations('mission.review')('note');
  const statusName = useTranslations('console.status');
  const { id, missionId, version } = target;
  const reachM = Math.max(MERGE_REACH_M, target.searchRadiusM);
  const [box] = useState(widened(boxAround([target]), reachM));
  const { data, error } = useApiQuery('GET /missions/{id}/target-map', {
    params: { id: missionId },
    query: box,
  });
  const near = (data?.points ?? [])
    .map((point) => ({ ...point, awayM: Math.hypot(...Object.values(eastNorthM(target, point))) }))
    .filter((point) => point.id !== id && point.awayM <= reachM)
    .sort((a, b) => a.awayM - b.awayM)
    .slice(0, NEAREST);

  return (
    <FormDialog
      title={t('title', { id })}
      submitLabel={t('submit')}
      onClose={onClose}
      onSubmit={(api, value, form) => {
        const targets = near
          .filter((point) => form.has(point.id))
          .map((point) => ({ id: point.id, version: point.version }));
        if (targets.length === 0) throw new Error(t('tickOne'));
        const body = { targets, version, note: value('note') };
        return api('POST /targets/{id}/merge', { params: { id }, body });
      }}
    >
      <p>{t('meaning', { id })}</p>
      {near.length === 0 ? (
        <p className="text-muted">{error ?? t(data ? 'none' : 'loading', { reachM })}</p>
      ) : (
        <Choices legend={t('which')}>
          <div className="grid gap-2">
            {near.map(({ id: other, awayM, status, sensors }) => (
              <Choice key={other} name={other}>
                {t('option', { id: other, awayM, status: statusName(status), sensors })}
              </Choice>
            ))}
          </div>
        </Choices>
      )}
      <NoteInput label={noteLabel} />
    </FormDialog>
  );
}

function SplitButton({ target }: { target: ShownTarget }): ReactElement {
  const t = useTranslations('targets.split');
  const noteLabel = useTranslations('mission.review')('note');
  const { choose } = useWorkspace();
  const { id, version } = target;
  // A slow answer must not change the panel under someone who has gone on to another record.
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => void (isShown.current = false);
  }, []);
  return (
    <FormButton
      icon={Split}
      label={t('open')}
      aria-disabled={target.detections.length < 2}
      title={t('title', { id })}
      submitLabel={t('submit')}
      onSubmit={async (api, value, form) => {
        const detections = target.detections
          .map((each) => each.id)
          .filter((each) => form.has(each));
        if (detections.length === 0) throw new Error(t('tickOne'));
        const body = { detections, version, note: value('note') };
        const { items } = await api('POST /targets/{id}/split', { params: { id }, body });
        const [, splitOff] = items;
        if (splitOff && isShown.current) choose(splitOff.id);
      }}
    >
      <p>{t('meaning')}</p>
      <Choices legend={t('which')}>
        <div className="grid gap-2">
          {target.detections.map((detection, index) => (
            <Choice key={detection.id} name={detection.id}>
              {index + 1}. {detection.id} · <DetectionSummary detection={detection} />
            </Choice>
          ))}
        </div>
      </Choices>
      <NoteInput label={noteLabel} />
    </FormButton>
  );
}

export function TargetInspector({ id: asked }: { id: string }): ReactElement {
  const t = useTranslations();
  const { canChange } = useWorkspace();
  const { chosen, rows, verdicts } = useTargets();
  const target = chosen.data;
  const layers = useReadyLayers();
  const pictures = usePictures(target ? [target] : [], layers);
  // The next row's are loaded too, since a verdict in the list goes on to it.
  const next = rows[rows.findIndex(({ item }) => item.id === asked) + 1];
  usePictures(next ? [next.item] : [], layers);
  if (!target) return <MissingRecord id={asked} error={chosen.error} />;
  const { id, searchRadiusM, detections } = target;

  const actions = canChange && (
    <>
      <VerdictButtons items={[target]} />
      <TakeBackButton verdicts={verdicts} className="col-span-2" />
    </>
  );
  return (
    <Inspector
      title={id}
      status={<VerdictStatus item={target} />}
      actions={actions}
      onKeyDown={canChange ? (event) => onVerdictKey(event, verdicts, [target]) : undefined}
    >
      {id !== asked && <Notice>{t('targets.mergedInto', { asked, id })}</Notice>}
      <StandingNote standing={target.standing} />
      <Warnings target={target} />
      <TargetMeasures target={target} />
      <Slot name="targetSections" target={target} />
      {pictures.length > 0 && <TargetPictures key={id} target={target} pictures={pictures} />}
      <Slot name="targetCharts" target={target} />
      <Gallery photos={photosOf(target)} />
      <div
        className={
          pictures.length > 0
            ? undefined
            : 'grid grid-cols-[6rem_minmax(0,1fr)] items-center gap-4 [&_dl]:grid-cols-1'
        }
      >
        {pictures.length === 0 && <CloseUp target={target} />}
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
            icon={Merge}
            dialog={(close) => <MergeDialog target={target} onClose={close} />}
          >
            {t('targets.merge.open')}
          </DialogButton>
          <SplitButton target={target} />
        </div>
      )}
      <RecordHistory only={{ target: id }} />
    </Inspector>
  );
}
