import { clsx } from 'clsx';
import { LayoutGrid, X } from 'lucide-react';
import { useTranslations } from 'next-intl';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import { isShortcut } from '@/components/console/kit/keys';
import { useLayerName } from '@/components/console/kit/layer-names';
import { PhotoImage } from '@/components/console/kit/photo-image';
import { useWorkspace, type ShownTarget } from '@/components/console/workspace/context';
import { AddressLink } from '@/components/console/workspace/navigation';
import { FilteredList, ListFooter, ListPager } from '@/components/console/workspace/record-list';
import { Button } from '@/components/ui/button';
import { Select } from '@/components/ui/field';
import { pictureSideM } from '@/lib/records/layer-vocabulary';
import type { Layer } from '@/lib/records/schemas/layer';
import { photosOf } from './evidence';
import { MeasuresLine } from './measures';
import { GroundImage, GroundMarks, GroundScale } from './pictures/ground-marks';
import { MarksSwitch } from './pictures/marks-switch';
import { usePictures, useReadyLayers } from './pictures/use-pictures';
import { onVerdictKey, useTargets } from './provider';
import { TakeBackButton, VerdictButtons, VerdictStatus } from './verdict-controls';

export function SheetButton(): ReactElement | null {
  const t = useTranslations('layers.sheet');
  const { address } = useWorkspace();
  const { tidy } = useTargets();
  if (useReadyLayers().length === 0) return null;
  return (
    <Button
      className="px-3"
      aria-label={t('title')}
      title={t('title')}
      onClick={() => {
        // The list keeps its rows in place, so a new target would come after the closed ones.
        tidy();
        address.go({ stage: 'review', mode: 'sheet', chosen: undefined });
      }}
    >
      <LayoutGrid aria-hidden />
      {t('short')}
    </Button>
  );
}

/** In a small picture, the other sensors' marks would hide the object. */
function withOwnMarks(target: ShownTarget, layer: Layer): ShownTarget {
  const own = target.detections.filter(({ mark }) => mark?.layerId === layer.id);
  return own.length > 0 ? { ...target, detections: own } : target;
}

/** The target on the first of these layers that shows it, or else its photo. It loads once it is near. */
function Thumbnail({ target, layers }: { target: ShownTarget; layers: Layer[] }): ReactElement {
  const t = useTranslations('layers.sheet');
  const { showsMarks } = useTargets();
  const square = useRef<HTMLSpanElement>(null);
  const [isNear, setNear] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some(({ isIntersecting }) => isIntersecting) && setNear(true),
      { root: square.current?.closest('ul'), rootMargin: '300px' },
    );
    if (square.current) observer.observe(square.current);
    return () => observer.disconnect();
  }, []);
  const [picture] = usePictures(isNear ? [target] : [], layers, 'thumbnail');
  const [photo] = photosOf(target);

  return (
    <span ref={square} className="relative block aspect-square overflow-hidden bg-ground">
      {picture && <GroundImage picture={picture} />}
      {picture?.src && showsMarks && <GroundMarks target={withOwnMarks(target, picture.layer)} />}
      {picture?.src && <GroundScale acrossM={pictureSideM(target.searchRadiusM)} />}
      {isNear && !picture && photo && (
        <PhotoImage id={photo.id} size="thumbnail" alt="" className="size-full object-contain" />
      )}
      {isNear && !picture && !photo && (
        <span className="grid size-full place-items-center p-3 text-center text-xs text-muted">
          {t('noPicture')}
        </span>
      )}
    </span>
  );
}

function Tiles({ layers }: { layers: Layer[] }): ReactElement {
  const t = useTranslations();
  const { address, ticked, tick, toggle } = useWorkspace();
  const { rows, verdicts } = useTargets();
  const [focusedAt, setFocusedAt] = useState(0);
  const lastTickedAt = useRef(0);
  const tickedIds = new Set(ticked.map(({ id }) => id));
  // A target that has left the filter keeps its place, but is no longer read and cannot be chosen.
  const tiles = rows.map(({ item, left }) => {
    const target = verdicts.latest(item);
    return { target, left, isCurrent: !left || target.version > item.version };
  });

  function choose(at: number, isRange: boolean): void {
    const [from, to] = [Math.min(at, lastTickedAt.current), Math.max(at, lastTickedAt.current)];
    lastTickedAt.current = at;
    const tile = tiles[at];
    if (!tile || (tile.left && !tickedIds.has(tile.target.id))) return;
    if (!isRange) return toggle(tile.target);
    const more = tiles
      .slice(from, to + 1)
      .filter((one) => !one.left && !tickedIds.has(one.target.id));
    tick([...ticked, ...more.map(({ target }) => target)]);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>, at: number, id: string): void {
    const list = event.currentTarget.closest('ul');
    if (!list || event.altKey || event.ctrlKey || event.metaKey) return;
    const across = getComputedStyle(list).gridTemplateColumns.split(' ').length;
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across };
    const step = (steps as Record<string, number>)[event.key];
    if (step) list.children[at + step]?.querySelector('input')?.focus();
    else if (event.code === 'KeyX' && isShortcut(event)) choose(at, event.shiftKey);
    else if (event.key === 'Enter') address.go({ chosen: id, mode: undefined });
    else return;
    event.preventDefault();
  }

  return (
    <ul className="grid min-h-0 flex-1 auto-rows-max grid-cols-[repeat(auto-fill,minmax(6.75rem,1fr))] gap-2 overflow-y-auto border-t border-line p-3 select-none max-md:max-h-[60dvh] sm:grid-cols-[repeat(auto-fill,minmax(7.25rem,1fr))]">
      {tiles.map(({ target, left, isCurrent }, at) => {
        const { id, status } = target;
        const isTicked = tickedIds.has(id);
        return (
          <li
            key={id}
            className={clsx(
              'relative overflow-hidden rounded-sm outline-offset-2 outline-ink has-focus-visible:outline-2',
              isTicked ? 'bg-raised ring-3 ring-accent' : 'ring-1 ring-line',
            )}
          >
            <div
              onClick={({ shiftKey, currentTarget }) => {
                currentTarget.parentElement?.querySelector('input')?.focus();
                choose(at, shiftKey);
              }}
              className={left ? 'opacity-40' : 'cursor-pointer'}
            >
              <Thumbnail target={target} layers={layers} />
            </div>
            <input
              type="checkbox"
              aria-label={t('mission.table.tick', { id })}
              aria-disabled={left}
              checked={isTicked}
              tabIndex={at === Math.min(focusedAt, tiles.length - 1) ? 0 : -1}
              onFocus={() => setFocusedAt(at)}
              onKeyDown={(event) => onKeyDown(event, at, id)}
              onChange={({ nativeEvent }) => choose(at, (nativeEvent as MouseEvent).shiftKey)}
              className="absolute top-1.5 right-1.5 size-4 scroll-mt-4 scroll-mb-36 accent-accent outline-none"
            />
            <p className="flex items-center justify-between px-1.5 text-xs tabular-nums">
              <AddressLink
                to={{ chosen: id, mode: undefined }}
                tabIndex={-1}
                className="py-1 font-medium text-accent"
              >
                {id}
              </AddressLink>
              <span title={t('targets.priority')} className="text-muted">
                {target.priority}
              </span>
            </p>
            <MeasuresLine
              target={{ ...target, momentAm2: null }}
              className="pointer-events-none absolute top-0 left-0 max-w-[calc(100%-1.5rem)] bg-surface px-1"
            />
            {/* Over the picture, so that a verdict moves no other tile. */}
            {(status !== 'UNREVIEWED' || left || verdicts.isSaving(id)) && (
              <span className="pointer-events-none absolute inset-x-0 bottom-6 flex justify-center bg-surface py-0.5 text-center text-xs max-sm:*:px-0.5 max-sm:*:tracking-normal max-sm:[&_svg]:hidden">
                {isCurrent ? <VerdictStatus item={target} /> : t('mission.table.left')}
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** The listed targets' pictures, to be chosen and judged together. */
export function ContactSheet(): ReactElement {
  const t = useTranslations('layers.sheet');
  const words = useTranslations('mission.table');
  const nameOf = useLayerName();
  const { address, ticked, tick } = useWorkspace();
  const records = useTargets();
  const { rows, verdicts } = records;
  const ready = useReadyLayers();
  const wanted = ready.find(({ id }) => id === address.get('layer'));
  const pane = useRef<HTMLElement>(null);
  useEffect(() => pane.current?.focus({ preventScroll: true }), []);

  const leave = (): void => address.go({ mode: undefined, layer: undefined });
  const listed = rows.flatMap(({ item, left }) => (left ? [] : [verdicts.latest(item)]));
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && isShortcut(event)) return ticked.length > 0 ? tick([]) : leave();
    if (event.target === pane.current && event.key.startsWith('Arrow'))
      pane.current.querySelector<HTMLElement>('li input')?.focus();
    onVerdictKey(event, verdicts, ticked);
  }

  return (
    <section
      ref={pane}
      data-reviewing
      tabIndex={-1}
      aria-label={t('title')}
      onKeyDown={onKeyDown}
      className="flex min-h-0 min-w-0 flex-col bg-surface outline-none md:[&>form]:grid-cols-4 md:[&>form>*]:col-span-1"
    >
      <div className="relative flex min-h-11 shrink-0 flex-wrap items-center gap-x-2 border-b border-line pr-12 pl-4">
        <h2 className="mr-auto py-3 text-sm font-semibold max-sm:w-full">{t('title')}</h2>
        <Select
          label={t('layer')}
          hideLabel
          className="max-w-48 pointer-fine:[&_select]:min-h-8 pointer-fine:[&_select]:py-1"
          value={wanted?.id ?? ''}
          onChange={({ target }) => address.go({ layer: target.value }, { replace: true })}
        >
          <option value="">{t('anyLayer')}</option>
          {ready.map((layer) => (
            <option key={layer.id} value={layer.id}>
              {nameOf(layer)}
            </option>
          ))}
        </Select>
        <MarksSwitch />
        <Button size="sm" variant="quiet" onClick={() => tick(ticked.length > 0 ? [] : listed)}>
          {t(ticked.length > 0 ? 'none' : 'all')}
        </Button>
        <Button
          size="sm"
          variant="quiet"
          className="absolute top-1.5 right-1.5"
          aria-label={t('leave')}
          onClick={leave}
        >
          <X aria-hidden />
        </Button>
      </div>
      <FilteredList records={records}>
        <Tiles layers={wanted ? [wanted] : ready} />
      </FilteredList>
      <div className="sticky bottom-0 mt-auto bg-surface">
        <ListFooter>
          <div className="grid gap-x-4 gap-y-2 xl:grid-cols-[auto_minmax(0,1fr)]">
            <div
              role="group"
              aria-label={words('together')}
              className="grid grid-cols-2 gap-2 sm:grid-cols-4"
            >
              <VerdictButtons counted items={ticked} />
            </div>
            <ListPager
              records={records}
              note={ticked.length > 0 ? words('ticked', { count: ticked.length }) : undefined}
            >
              {verdicts.last && <TakeBackButton verdicts={verdicts} />}
            </ListPager>
          </div>
        </ListFooter>
      </div>
    </section>
  );
}
