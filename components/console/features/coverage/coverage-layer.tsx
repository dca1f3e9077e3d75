import { useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useMemo, useState, type ReactElement } from 'react';
import { Pane, Polygon, Polyline, useMap } from 'react-leaflet';
import { useApiQuery } from '@/components/console/kit/data/use-api-query';
import { readGapId } from '@/components/console/kit/map/gap-id';
import { colours, sensorColours } from '@/components/console/kit/map/palette';
import { Uncovered } from '@/components/console/kit/map/uncovered';
import { showBox, toBox, toLatLngs, useMapFollow } from '@/components/console/kit/map/view';
import { useWorkspace } from '@/components/console/workspace/context';
import type { Answer } from '@/lib/api/client';
import type { Box } from '@/lib/geo/position';
import { boundsOf } from '@/lib/geo/shape';
import { useGap, useShownSensor } from './queries';

/** Lines closer together than this would merge into a solid colour, so only their swaths are drawn. */
const LEGIBLE_SWATH_PX = 4;

interface TracksProps {
  tracks: Answer<'GET /missions/{id}/coverage/map'>['tracks'];
  pixelsPerM: number;
  /** The flight that stands out, while the others fade. */
  chosen?: string;
}

/** The ground that each flight covered, in its sensor's colour, and the line that it flew. */
export function Tracks({ tracks, pixelsPerM, chosen }: TracksProps): ReactElement {
  const hasChosen = tracks.some(({ flightId }) => flightId === chosen);
  const isOneSensor = new Set(tracks.map(({ sensor }) => sensor)).size === 1;
  const strengthOf = (isChosen: boolean): number =>
    hasChosen ? (isChosen ? 1 : 0.12) : isOneSensor ? 1 : 0.45;
  // Swaths of one kind are one stroke, so ground that was flown twice is no darker.
  const strokes = useMemo(() => {
    const groups = new Map<string, TracksProps['tracks']>();
    for (const track of tracks) {
      const key = track.flightId === chosen ? 'chosen' : `${track.sensor} ${track.swathM}`;
      groups.set(key, [...(groups.get(key) ?? []), track]);
    }
    return [...groups].flatMap(([key, group]) =>
      group.slice(0, 1).map(({ sensor, swathM }) => ({
        key,
        sensor,
        swathM,
        joined: toLatLngs(group.flatMap(({ joined }) => joined)),
        passed: toLatLngs(group.flatMap(({ passed }) => passed)),
      })),
    );
  }, [tracks, chosen]);

  return (
    <Pane name="tracks" className="pointer-events-none z-350!">
      {tracks.map(({ flightId, sensor, areas }) => {
        const [color, strength] = [sensorColours[sensor], strengthOf(flightId === chosen)];
        return (
          areas && (
            <Polygon
              key={flightId}
              interactive={false}
              positions={areas.map((rings) => toLatLngs(rings))}
              pathOptions={{
                color,
                weight: 1,
                opacity: 0.55 * strength,
                fillOpacity: 0.24 * strength,
              }}
            />
          )
        );
      })}
      {strokes.flatMap(({ key, sensor, swathM, joined, passed }) => {
        const [color, weight] = [sensorColours[sensor], swathM * pixelsPerM];
        const strength = strengthOf(key === 'chosen');
        const lines = [
          [joined, { color, weight: Math.max(1, weight), opacity: 0.24 * strength }],
          [joined, { color, weight: 1, opacity: weight < LEGIBLE_SWATH_PX ? 0 : 0.55 * strength }],
          [passed, { color: colours.ink, weight: 1.25, opacity: strength, dashArray: '2 4' }],
        ] as const;
        return lines.map(([positions, pathOptions], index) => (
          <Polyline
            key={`${key} ${index}`}
            noClip
            smoothFactor={0.3}
            interactive={false}
            positions={positions}
            pathOptions={pathOptions}
          />
        ));
      })}
    </Pane>
  );
}

/** Where the chosen flight, gap or exclusion lies. */
function useChosenBounds(): Box | undefined {
  const { mission, chosen: id = '' } = useWorkspace();
  const flight = useApiQuery('GET /flights/{id}', /^F-\d+$/.test(id) ? { params: { id } } : null);
  const gap = useGap(readGapId(id));
  const coverage = useApiQuery(
    'GET /missions/{id}/coverage',
    id.startsWith('X-') ? { params: { id: mission.id }, query: { limit: 0 } } : null,
  );
  const exclusion = coverage.data?.exclusions.find((other) => other.id === id);
  const shape = (gap.data ?? exclusion)?.geometry;
  return shape ? boundsOf(shape) : (flight.data?.track ?? flight.data?.layers?.[0])?.bounds;
}

/** Gaps and exclusions in every stage, and in the Fly stage the tracks as well. */
export function CoverageLayer(): ReactElement {
  const t = useTranslations('coverage.map');
  const { mission, zones, stage, mode, chosen, choose, sketch } = useWorkspace();
  const sensor = useShownSensor();
  const map = useMap();
  const [frame, setFrame] = useState<{ box: Box; pixelsPerM: number } | null>(null);
  useMapFollow('moveend', () => {
    const across = map.distance(
      map.getCenter(),
      map.containerPointToLatLng(map.getSize().divideBy(2).add([100, 0])),
    );
    setFrame({ pixelsPerM: 100 / across, box: toBox(map.getBounds().pad(0.15)) });
  });
  const isFlying = stage === 'fly';
  // Swaths would tint the anomaly map on which picks are judged.
  const withTracks = mode !== 'picks' && (isFlying || chosen?.startsWith('F-') === true);
  const hasAnything =
    withTracks || zones.some(({ gapCount, excludedM2 }) => gapCount + excludedM2 > 0);
  const { data, error } = useApiQuery(
    'GET /missions/{id}/coverage/map',
    frame && hasAnything
      ? {
          params: { id: mission.id },
          query: { ...frame.box, sensor, tracks: String(withTracks) },
        }
      : null,
    { keepPrevious: true },
  );

  const bounds = useChosenBounds();
  const reveal = useEffectEvent(() => {
    if (bounds) showBox(map, bounds, 21);
  });
  const revealed = bounds && chosen;
  useEffect(() => reveal(), [revealed]);

  return (
    <>
      {data && frame && hasAnything && (
        <>
          <Tracks tracks={data.tracks} pixelsPerM={frame.pixelsPerM} chosen={chosen} />
          <Uncovered
            view={data}
            pixelsPerM={frame.pixelsPerM}
            chosen={chosen}
            onChoose={isFlying && !sketch && !mode ? choose : undefined}
          />
        </>
      )}
      {error && (
        <p
          role="alert"
          className="pointer-events-none absolute bottom-16 left-1.5 z-900 rounded-sm bg-fault px-1.5 py-0.5 text-xs font-semibold text-on-accent"
        >
          {t('failed')}
        </p>
      )}
    </>
  );
}
