import type { ReactElement } from 'react';
import { formatPosition } from '@/lib/geo/format';
import { homeOf, placeOf } from '@/lib/records/finding-facts';
import { MOST_FINDS, nameOf, photosShown, type ReportContents } from '@/lib/report/contents';
import { DASH } from '@/lib/report/wording';
import { GroundPictures, PicturesNote } from './ground-pictures';
import { HazardTable } from './hazards';
import { CutShort, Section, shortened, Table, type SectionProps } from './parts';

type Find = ReportContents['finds'][number];

function FindRow({
  find,
  hasPictures,
  report,
  words,
}: SectionProps & { find: Find; hasPictures: boolean }): ReactElement {
  const { t, date } = words;
  const { depthM, condition, note, stands, state } = find;
  const own = placeOf(find);
  const position = own ?? find.target;
  const details = [
    depthM !== null && t('report.hazards.depth', { value: depthM }),
    condition && t(`digs.conditions.${condition}`),
    find.itemTargetId && t('digs.standings.missed'),
    note && shortened(note),
  ];
  return (
    <tr>
      <th scope="row">{homeOf(find)}</th>
      <td className="wide">
        {nameOf(find, words)} <small>{details.filter(Boolean).join(' · ')}</small>
        {hasPictures && <GroundPictures id={homeOf(find)} {...{ report, words }} />}
      </td>
      <td className={stands ? 'strong hazard whole' : 'whole'}>
        {t(`report.finds.${stands ? 'stands' : find.outcome === 'removed' ? 'removed' : 'closed'}`)}{' '}
        {state === 'queued' && <small>{t('digs.states.queued')}</small>}
      </td>
      <td className="whole">
        {position ? formatPosition(position, 'mgrs') : DASH}{' '}
        {!own && position && <small>{t('report.finds.targetPosition')}</small>}
      </td>
      <td className="typed">
        {date(find.at)} <small>{find.by}</small>
      </td>
    </tr>
  );
}

function Photos({ report: { finds, photos }, words }: SectionProps): ReactElement | null {
  const wanted = photosShown(finds);
  const total = finds.reduce((sum, find) => sum + find.photos.length, 0);
  const shown = finds.flatMap((find) =>
    find.photos.flatMap((id) => {
      const jpeg = wanted.delete(id) && photos.get(id);
      const caption = `${homeOf(find)} · ${nameOf(find, words)}`;
      return jpeg ? { id, jpeg, caption } : [];
    }),
  );
  if (shown.length === 0) return null;
  return (
    <>
      <div className="photos">
        {shown.map(({ id, jpeg, caption }) => (
          <figure key={id}>
            {/* eslint-disable-next-line @next/next/no-img-element -- It must show with no network. */}
            <img
              src={`data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}`}
              alt={words.t('report.finds.photo')}
            />
            <figcaption>{caption}</figcaption>
          </figure>
        ))}
      </div>
      {shown.length < total && (
        <p className="note">{words.t('report.finds.morePhotos', { count: shown.length, total })}</p>
      )}
    </>
  );
}

/** What teams dug up, and the hazards that are recorded as removed with no team's finding. */
export function Finds({ report, words }: SectionProps): ReactElement {
  const { t } = words;
  const { finds, removed, hazardCounts } = report;
  const { offsets, depths } = report.digs;
  const listed = finds.slice(0, MOST_FINDS);
  // Several finds at one target share its pictures.
  const homes = listed.map(homeOf);
  const answered = new Set(finds.flatMap(({ targetId, itemTargetId }) => [targetId, itemTargetId]));
  const others = removed.filter(({ id }) => !answered.has(id));
  const headings = (['target', 'item', 'now', 'position', 'found'] as const).map((name) =>
    t(`report.finds.headings.${name}`),
  );
  return (
    <Section
      title={t('report.finds.title', { count: finds.length })}
      note={finds.length > 0 && t('report.finds.note')}
    >
      <PicturesNote ids={homes} {...{ report, words }} />
      {finds.length === 0 ? (
        <p>{t('report.finds.none')}</p>
      ) : (
        <Table label={t('report.finds.table')} headings={headings}>
          {listed.map((find, index) => (
            <FindRow
              key={find.id}
              hasPictures={homes.indexOf(homeOf(find)) === index}
              {...{ find, report, words }}
            />
          ))}
        </Table>
      )}
      <CutShort words={words} count={listed.length} total={finds.length} file="findings.csv" />
      {offsets && <p className="note">{t('report.finds.offsets', offsets)}</p>}
      {depths && <p className="note">{t('report.finds.depths', depths)}</p>}
      <Photos report={report} words={words} />
      {others.length > 0 && (
        <Section within title={t('report.finds.others')} note={t('report.finds.othersNote')}>
          <HazardTable words={words} label={t('report.finds.others')} points={others} areTargets />
        </Section>
      )}
      <CutShort
        words={words}
        count={removed.length}
        total={hazardCounts.removed}
        file="targets.csv"
      />
    </Section>
  );
}
