import type { ReactElement } from 'react';
import { boxAround, type Position } from '@/lib/geo/position';
import { partsOf, ringCorners } from '@/lib/geo/shape';
import type { CoverageMap } from '@/lib/records/schemas/coverage';
import type { MapView } from '@/lib/records/schemas/detection';
import type { Zone } from '@/lib/records/schemas/zone';
import type { MapFrame } from './frame';
import { areaLooks, halo, inks, Mark, pathOf, type MarkKind } from './marks';

interface GroundProps {
  ground: CoverageMap;
  frame: MapFrame;
}

/** Each track at its swath's true width, with the line that was flown on top, and each mosaic's ground. */
export function Swaths({ ground: { tracks }, frame }: GroundProps): ReactElement {
  const paths = tracks.map(({ joined }) => pathOf(joined, frame));
  return (
    <g fill="none" strokeLinejoin="round">
      {tracks.map(
        ({ flightId, areas }) =>
          areas && (
            <path
              key={flightId}
              d={pathOf(areas.flat(), frame)}
              fill={inks.swath}
              fillRule="evenodd"
            />
          ),
      )}
      {tracks.map(({ swathM }, index) => (
        <path
          key={index}
          d={paths[index]}
          stroke={inks.swath}
          strokeWidth={Math.max(0.5, swathM * frame.unitsPerM)}
        />
      ))}
      <path d={paths.join('')} stroke={inks.accent} strokeOpacity={0.5} strokeWidth={0.3} />
    </g>
  );
}

/** Gaps and exclusions. Gaps that are too small to draw get a box round them. */
export function UncoveredGround({ ground, frame }: GroundProps): ReactElement {
  return (
    <g fillRule="evenodd">
      {ground.exclusions.map(({ rings }, index) => (
        <g key={index}>
          <path d={pathOf(rings, frame)} fill={inks.paper} />
          <path d={pathOf(rings, frame)} {...areaLooks.notSurveyed} />
        </g>
      ))}
      {ground.gaps.map(({ rings }, index) => (
        <path key={index} d={pathOf(rings, frame)} {...areaLooks.gap} />
      ))}
      {ground.gapGroups.map(({ bounds }, index) => {
        const [left, top] = frame.project({ lat: bounds.north, lon: bounds.west });
        const [right, bottom] = frame.project({ lat: bounds.south, lon: bounds.east });
        const d = `M${left - 2} ${top - 2}H${right + 2}V${bottom + 2}H${left - 2}Z`;
        return <path key={index} d={d} {...areaLooks.gap} />;
      })}
    </g>
  );
}

const MOST_ZONES_LABELLED = 25;
const MOST_MARKS_LABELLED = 80;
const LABEL = { size: 7, letterWidth: 4.2 };

const MOST_ZONES_NAMED = 4;
const LONGEST_NAME = 24;

interface ZonesProps {
  zones: Zone[];
  frame: MapFrame;
  /** Adds each zone's name to its id, where the names are few and short. */
  withNames?: boolean;
}

/** Each label stands above its zone's northern edge, where it covers none of its hazards. */
export function Zones({ zones, frame, withNames = false }: ZonesProps): ReactElement {
  const hasRoom = withNames && zones.length <= MOST_ZONES_NAMED;
  const parts = zones.flatMap(({ id, name, geometry }) => {
    const label = hasRoom && name && name.length <= LONGEST_NAME ? `${id} · ${name}` : id;
    return partsOf(geometry).map(([ring = []]) => ({ label, ring }));
  });
  return (
    <g fontWeight={600} textAnchor="middle">
      {zones.map(({ id, status, geometry }) => (
        <path key={id} d={pathOf(partsOf(geometry).flat(), frame)} {...areaLooks[status]} />
      ))}
      {(parts.length > MOST_ZONES_LABELLED ? [] : parts).map(({ label, ring }, index) => {
        const { north, west, east } = boxAround(ringCorners(ring));
        const [x, y] = frame.project({ lat: north, lon: (west + east) / 2 });
        return (
          <text key={index} x={x} y={y - 6} fill={inks.ink} {...halo}>
            {label}
          </text>
        );
      })}
    </g>
  );
}

export type Marked = Position & { id: string; kind: MarkKind };

/** Later marks lie on top. A mark has its id beside it if there is room for that. */
export function Marks({ marks, frame }: { marks: Marked[]; frame: MapFrame }): ReactElement {
  const placed = marks
    .map((mark) => ({ ...mark, at: frame.project(mark) }))
    .filter(({ at: [x, y] }) => x >= 0 && x <= frame.width && y >= 0 && y <= frame.height);
  const hasRoom = (mark: (typeof placed)[number]): boolean =>
    !placed.some((other) => {
      const [right, down] = [other.at[0] - mark.at[0], other.at[1] - mark.at[1]];
      const width = mark.id.length * LABEL.letterWidth;
      return other !== mark && Math.abs(down) < LABEL.size + 1 && right >= 0 && right < width + 12;
    });
  const named = placed.filter(({ id }) => id);
  return (
    <g fontSize={LABEL.size}>
      {(named.length > MOST_MARKS_LABELLED ? [] : named.filter(hasRoom)).map(({ id, at }) => (
        <text key={id} x={at[0] + 8} y={at[1] + 2.5} fill={inks.muted} {...halo} strokeWidth={2}>
          {id}
        </text>
      ))}
      {placed.map(({ kind, at }, index) => (
        <Mark key={index} kind={kind} at={at} />
      ))}
    </g>
  );
}

/** Open hazards that are too many to draw one by one, counted in circles. */
export function Cells({
  cells,
  frame,
}: Pick<MapView, 'cells'> & { frame: MapFrame }): ReactElement {
  return (
    <g fontSize={7.5} fontWeight={600} textAnchor="middle">
      {cells.map((cell, index) => (
        <g key={index} transform={`translate(${frame.project(cell)})`}>
          <circle
            r={11}
            fill={cell.confirmed > 0 ? inks.hazard : inks.paper}
            stroke={cell.confirmed > 0 ? inks.hazard : inks.caution}
          />
          <text dy={2.5} fill={cell.confirmed > 0 ? inks.paper : inks.ink}>
            {cell.count}
          </text>
        </g>
      ))}
    </g>
  );
}
