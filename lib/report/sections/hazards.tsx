import type { ReactElement } from 'react';
import type { ExportedPoint } from '@/lib/formats/write/flatten';
import { formatPosition } from '@/lib/geo/format';
import { groupBy } from '@/lib/group-by';
import { homeOf } from '@/lib/records/finding-facts';
import { roundedSize } from '@/lib/records/measures';
import type { Finding } from '@/lib/records/schemas/finding';
import { nameOf } from '@/lib/report/contents';
import { GroundPictures, PicturesNote } from './ground-pictures';
import { CutShort, Section, shortened, Table, type SectionProps } from './parts';

interface TableProps extends Pick<SectionProps, 'words'> {
  label: string;
  points: ExportedPoint[];
  areTargets: boolean;
  /** Ordnance that a team found and left in place. */
  standing?: Finding[];
  picturesOf?: (id: string) => ReactElement;
}

export function HazardTable(props: TableProps): ReactElement {
  const { words, label, points, areTargets, standing = [], picturesOf } = props;
  const { t } = words;
  const standingAt = groupBy(standing, homeOf);
  const headings = [
    t('mission.fields.id'),
    t('mission.fields.status'),
    'MGRS',
    t('report.hazards.degrees'),
    ...(areTargets ? [t('targets.searchRadius')] : []),
    t('report.hazards.details'),
  ];
  return (
    <Table label={label} headings={headings}>
      {points.map((point) => {
        const { id, status, ref, category, ordnanceModel, depthM, notes, attributes } = point;
        const details = [
          areTargets && attributes.mayBeSeveral && t('targets.mayBeSeveral'),
          category && t(`console.categories.${category}`),
          ordnanceModel,
          depthM !== null &&
            t(
              point.standing === 'missed'
                ? 'report.hazards.depth'
                : 'report.hazards.estimatedDepth',
              { value: depthM },
            ),
          ...(['amplitudeNt', 'momentAm2'] as const).map(
            (name) =>
              point[name] !== null &&
              t(`targets.measures.values.${name}`, { value: roundedSize(point[name]) }),
          ),
          notes && shortened(notes),
        ];
        const refs = areTargets ? shortened(String(attributes.refs ?? attributes.detections)) : ref;
        const items = standingAt.get(id)?.map((find) => nameOf(find, words));
        return (
          <tr key={id}>
            <th scope="row">{id}</th>
            <td className={status === 'CONFIRMED' ? 'strong hazard' : undefined}>
              {t(`console.status.${status}`)}
            </td>
            <td className="strong whole">{formatPosition(point, 'mgrs')}</td>
            <td className="whole">{formatPosition(point, 'decimal')}</td>
            {areTargets && (
              <td className="whole">
                {t('targets.metres', { value: Number(attributes.searchRadiusM) })}
              </td>
            )}
            <td className="wide">
              {items && (
                <p className="strong hazard">
                  {t('report.hazards.standing', { items: shortened(items.join(', ')) })}
                </p>
              )}
              {details.filter(Boolean).join(' · ')} {refs && <small>{refs}</small>}
              {picturesOf?.(id)}
            </td>
          </tr>
        );
      })}
    </Table>
  );
}

export function OpenHazards({ report, words }: SectionProps): ReactElement {
  const { hazards, open, of, finds } = report;
  const { t } = words;
  const file = `${of}.csv`;
  const cutShort = <CutShort words={words} count={hazards.length} total={open} file={file} />;
  return (
    <Section
      title={t('report.hazards.title', { count: open })}
      note={hazards.length > 0 && t('report.hazards.note', { of })}
    >
      {cutShort}
      <PicturesNote ids={hazards.map(({ id }) => id)} {...{ report, words }} />
      {hazards.length === 0 ? (
        <p>{t('report.hazards.none')}</p>
      ) : (
        <HazardTable
          words={words}
          label={t('report.hazards.table')}
          points={hazards}
          areTargets={of === 'targets'}
          standing={finds.filter(({ stands }) => stands)}
          picturesOf={(id) => <GroundPictures {...{ id, report, words }} />}
        />
      )}
      {cutShort}
    </Section>
  );
}
