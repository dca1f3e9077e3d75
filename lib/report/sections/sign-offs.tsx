import type { ReactElement } from 'react';
import { hasDeclaredScans } from '@/lib/records/flight-vocabulary';
import { clearTerms } from '@/lib/report/clear-terms';
import { Section, Table, type SectionProps } from './parts';

export function SignOffs({ report: { zones }, words }: SectionProps): ReactElement {
  const { t, area, percent, time } = words;
  const headings = [
    t('mission.fields.id'),
    t('mission.fields.name'),
    t('mission.fields.status'),
    t('mission.fields.areaM2'),
    t('coverage.report.headings.covered'),
    t('mission.zone.signed'),
  ];
  if (zones.length === 0)
    return (
      <Section title={t('report.zones.title')}>
        <p>{t('report.zones.none')}</p>
      </Section>
    );
  return (
    <Section
      title={t('report.zones.title')}
      note={`${t('report.zones.threat')} ${t('console.zones.clearMeaning')}`}
    >
      <Table label={t('report.zones.table')} headings={headings}>
        {zones.map((zone) => (
          <tr key={zone.id}>
            <th scope="row">{zone.id}</th>
            <td className="typed">{zone.name}</td>
            <td className={zone.status === 'THREAT' ? 'strong hazard' : undefined}>
              {t(`console.status.${zone.status}`)}{' '}
              {zone.status === 'CLEAR' && <small>{clearTerms(zone, t)}</small>}
            </td>
            <td className="whole">{area(zone.areaM2)}</td>
            <td>
              {percent(zone.scannedShare)}{' '}
              {hasDeclaredScans(zone) && <small>{t('console.basis.declared')}</small>}
              {zone.scannedShare === 0 && <small>{t('report.zones.notYet')}</small>}
            </td>
            <td>
              {zone.signedOffAt ? time(zone.signedOffAt) : t('report.zones.unsigned')}{' '}
              <small>{zone.signedOffBy}</small>
            </td>
          </tr>
        ))}
      </Table>
    </Section>
  );
}
