import { useQuery } from '@tanstack/react-query';
import { ListPlus } from 'lucide-react';
import { useLocale, useTranslations } from 'next-intl';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { useErrorText } from '@/components/console/kit/data/use-api-query';
import { DialogButton, FormDialog } from '@/components/console/kit/forms/dialogs';
import { CornersInput, useReadCorners } from '@/components/console/kit/forms/fields';
import { RadioGroup } from '@/components/console/kit/forms/radio-group';
import { useWorkspace } from '@/components/console/workspace/context';
import type { Button } from '@/components/ui/button';
import { Choice, Input } from '@/components/ui/field';
import { Notice } from '@/components/ui/notice';
import { createApi } from '@/lib/api/client';
import type { Position } from '@/lib/geo/position';
import { shapeFromCorners, type Shape } from '@/lib/geo/shape';
import { MAX_LIST_TARGETS } from '@/lib/records/dig-vocabulary';
import type { ListWarnings } from '@/lib/records/schemas/dig-list';
import { textLimits } from '@/lib/records/vocabulary';
import { pickTargets, type PickedTargets, type TargetCriteria } from './pick-targets';

const NAMED = 5;

/** Warns of picked targets that another open list holds, even one that a colleague has only just issued. */
function AlreadyListed({ picked }: { picked: PickedTargets }): ReactElement | null {
  const t = useTranslations('digStage.issue');
  const api = createApi(useLocale());
  const { id } = useWorkspace().mission;
  const { alreadyListed } = useQuery<ListWarnings>({
    queryKey: ['records', 'already-listed', picked.ids],
    queryFn: ({ signal }) =>
      api('POST /missions/{id}/dig-lists/preview', {
        params: { id },
        body: { targets: picked.ids },
        signal,
      }),
    initialData: picked,
    gcTime: 0,
  }).data;
  if (alreadyListed.length === 0) return null;
  const named = alreadyListed.slice(0, NAMED).map(({ targetId }) => targetId);
  return (
    <Notice tone="caution">
      {t('alreadyListed', {
        count: alreadyListed.length,
        lists: [...new Set(alreadyListed.flatMap(({ listIds }) => listIds))].join(', '),
        targets: named.join(', ') + (alreadyListed.length > NAMED ? '…' : ''),
      })}
    </Notice>
  );
}

type Source = 'area' | 'ticked' | 'filter' | 'top';

/** Issues a dig list. `corners` is given when an area was drawn on the map, and is empty to type them. */
export function IssueDialog({
  corners,
  onClose,
}: {
  corners?: Position[];
  onClose: () => void;
}): ReactElement {
  const t = useTranslations('digStage.issue');
  const locale = useLocale();
  const explain = useErrorText();
  const readCorners = useReadCorners();
  const { mission, address, filters, ticked, setPicking } = useWorkspace();
  const [ticks] = useState(ticked.map(({ id }) => id));
  const sources: Source[] = corners
    ? ['area']
    : [...(ticks.length > 0 ? (['ticked'] as const) : []), 'filter', 'top'];
  const [source, setSource] = useState(sources[0]);
  const [top, setTop] = useState('20');
  const [skipListed, setSkipListed] = useState(false);
  const [isIssued, setIssued] = useState(false);
  const [area, setArea] = useState<Shape | undefined>(corners?.[2] && shapeFromCorners(corners));

  const isComplete = source === 'area' ? area : source !== 'top' || /^[1-9]\d*$/.test(top);
  const wanted: TargetCriteria = {
    missionId: mission.id,
    filters: { status: 'OPEN', ...filters },
    ids: source === 'ticked' ? ticks : undefined,
    top: source === 'top' ? Math.min(Number(top), MAX_LIST_TARGETS + 1) : undefined,
    area,
    skipListed,
  };
  // It is not read again when records change, so the targets that were counted are the ones issued.
  const { data, error, failureReason } = useQuery({
    queryKey: ['picked', wanted],
    queryFn: () => pickTargets(createApi(locale), wanted),
    enabled: Boolean(isComplete),
    staleTime: 'static',
    gcTime: 0,
  });
  const failure = error ?? failureReason;
  const obstacle =
    (!isComplete && t(source === 'area' ? 'needsCorners' : 'needsNumber')) ||
    (!data && (failure ? explain(failure) : t('counting'))) ||
    (data?.tooMany && t('tooMany', { limit: MAX_LIST_TARGETS })) ||
    (data?.ids.length === 0 && t('none'));

  function retrace(typed: string): void {
    try {
      setArea(readCorners(typed));
    } catch {
      // The corners are still being typed. Submitting names what is wrong with them.
      setArea(undefined);
    }
  }

  return (
    <FormDialog
      title={t('title')}
      submitLabel={t('submit')}
      notFromDraft={['source', 'corners']}
      onClose={onClose}
      onSubmit={async (api, value) => {
        if (corners) readCorners(value('corners'));
        if (obstacle || !data) throw new Error(obstacle || undefined);
        const { id } = await api('POST /missions/{id}/dig-lists', {
          params: { id: mission.id },
          body: { targets: data.ids, name: value('name') || null },
        });
        setIssued(true);
        setPicking(false);
        address.go({ stage: 'dig', tab: 'digLists', chosen: id, list: undefined });
      }}
    >
      <Input name="name" label={t('name')} maxLength={textLimits.name} />
      {corners ? (
        <div onInput={({ target }) => retrace((target as HTMLTextAreaElement).value)}>
          <CornersInput initial={corners} />
        </div>
      ) : (
        <RadioGroup
          legend={t('which')}
          name="source"
          notInForm
          options={sources}
          labelOf={(each) => t(`sources.${each}`, { count: ticks.length })}
          value={source}
          onChange={setSource}
        >
          <Input
            name="top"
            type="number"
            min={1}
            max={MAX_LIST_TARGETS}
            label={t('top')}
            className="ml-6.5 max-w-32"
            disabled={source !== 'top'}
            value={top}
            onChange={({ target }) => setTop(target.value)}
          />
        </RadioGroup>
      )}
      <Choice checked={skipListed} onChange={({ target }) => setSkipListed(target.checked)}>
        {t('skipListed')}
      </Choice>
      {/* It keeps its height while the targets are counted, so the buttons stay where they are. */}
      <div role="status" className="grid min-h-32 content-start gap-2">
        <p className="font-semibold">{obstacle || t('count', { count: data?.ids.length ?? 0 })}</p>
        {source !== 'ticked' && (
          <p className="text-xs text-muted">
            {Object.keys(filters).length > 0 && t('filtered')} {!filters.status && t('onlyOpen')}
          </p>
        )}
        {data && !obstacle && !isIssued && <AlreadyListed picked={data} />}
      </div>
    </FormDialog>
  );
}

export function IssueButton(look: ComponentProps<typeof Button>): ReactElement {
  const t = useTranslations('digStage.issue');
  const { ticked } = useWorkspace();
  return (
    <DialogButton
      icon={ListPlus}
      size="md"
      variant="primary"
      dialog={(close) => <IssueDialog onClose={close} />}
      {...look}
    >
      {t('open', { count: ticked.length })}
    </DialogButton>
  );
}
