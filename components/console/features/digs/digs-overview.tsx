import { useFormatter, useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Dash } from '@/components/console/kit/values';
import { FigureRows, OverviewPane, type FigureRow } from '@/components/console/workspace/inspector';
import { Empty } from '@/components/ui/panel';
import { Table, TableHead } from '@/components/ui/table';
import type { DigFigures } from '@/lib/records/schemas/finding';
import { useDigFigures } from './queries';

function DigTables({ figures }: { figures: DigFigures }): ReactElement {
  const t = useTranslations('digStage.taught');
  const words = useTranslations();
  const format = useFormatter();
  const { digs, hazards, digsPerHazard, offsets, depths, byKind, flights } = figures;
  const metres = (value: number): string => words('digStage.metres', { value });
  const rows: FigureRow[] = [
    [t('finds'), format.number(figures.finds), t('findsMethod', { live: figures.live })],
    [
      t('digsPerHazard'),
      digsPerHazard && format.number(digsPerHazard, { maximumFractionDigits: 1 }),
      t('digsPerHazardMethod', { digs, hazards }),
    ],
    [t('missed'), format.number(figures.missed), t('missedMethod')],
    [
      t('offset'),
      offsets && metres(offsets.medianM),
      offsets ? t('offsetMethod', offsets) : t('noOffsets'),
    ],
    [
      t('depth'),
      depths && metres(depths.medianErrorM),
      depths ? t('depthMethod', depths) : t('noDepths'),
    ],
    [t('seeds'), format.number(figures.seeds), t('seedsMethod')],
  ];
  return (
    <>
      <FigureRows rows={rows} />
      {byKind.length > 0 && (
        <Table label={t('byKind')} className="border-b border-line">
          <TableHead
            columns={[words('mission.fields.category'), words('digStage.fields.model'), t('count')]}
          />
          <tbody>
            {byKind.map(({ category, model, count }) => (
              <tr key={`${category} ${model}`}>
                <td>{words(`console.categories.${category}`)}</td>
                <td className="wrap-anywhere">{model ?? <Dash />}</td>
                <td>{format.number(count)}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {flights.length > 0 && (
        <>
          <Table label={t('accuracy')}>
            <TableHead
              columns={[words('mission.fields.flight'), t('claimed'), t('measured'), t('count')]}
            />
            <tbody>
              {flights.map(({ flightId, sensor, claimedM, measuredM, count }) => (
                <tr key={flightId}>
                  <th scope="row" className="font-normal">
                    {flightId}{' '}
                    <span className="block text-xs text-muted">
                      {words(`console.sensors.${sensor}`)}
                    </span>
                  </th>
                  <td>{metres(claimedM)}</td>
                  <td>{metres(measuredM)}</td>
                  <td>{format.number(count)}</td>
                </tr>
              ))}
            </tbody>
          </Table>
          <p className="p-4 text-xs leading-relaxed text-muted">{t('accuracyMethod')}</p>
        </>
      )}
    </>
  );
}

/** What the digs taught, which stands beside the map while nothing is chosen. */
export function DigsOverview(): ReactElement {
  const t = useTranslations('digStage');
  const { data, error } = useDigFigures();
  return (
    <OverviewPane title={t('taught.title')}>
      {!data ? (
        <Empty title={error ?? t('lists.loading')} />
      ) : data.digs + data.finds + data.seeds === 0 ? (
        <Empty title={t('taught.none')} text={t('taught.noneText')} />
      ) : (
        <DigTables figures={data} />
      )}
    </OverviewPane>
  );
}
