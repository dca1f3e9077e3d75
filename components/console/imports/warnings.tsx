import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Notice } from '@/components/ui/notice';
import type { Warnings as Found } from '@/lib/records/schemas/import';

/** What confirming would do that the operator may not expect. */
export function Warnings({
  warnings: { signOffs, refsElsewhere, refsElsewhereCount, withoutFlight, inOtherFlights },
}: {
  warnings: Found;
}): ReactElement | null {
  const t = useTranslations('imports.warnings');
  if (signOffs.length + refsElsewhereCount + withoutFlight + inOtherFlights.length === 0)
    return null;
  return (
    <div className="grid gap-2 border-t border-line p-4">
      {inOtherFlights.map((other) => (
        <Notice key={other.flightId} tone="caution">
          {t('inOtherFlight', other)}
        </Notice>
      ))}
      {withoutFlight > 0 && <Notice>{t('withoutFlight', { count: withoutFlight })}</Notice>}
      {refsElsewhereCount > 0 && (
        <Notice>
          <p>{t('refs', { count: refsElsewhereCount })}</p>
          <details open={refsElsewhereCount <= 5} className="mt-1">
            <summary className="cursor-pointer py-1 text-muted">
              {t('which', { count: refsElsewhere.length, total: refsElsewhereCount })}
            </summary>
            <ul className="grid gap-0.5">
              {refsElsewhere.map((one, index) => (
                <li key={index}>{t('ref', one)}</li>
              ))}
            </ul>
          </details>
        </Notice>
      )}
      {signOffs.length > 0 && (
        <Notice tone="caution">
          <p className="font-medium">{t('signOffs', { count: signOffs.length })}</p>
          <ul className="mt-1 grid gap-0.5">
            {signOffs.map(({ zoneId, name, missionId, signedOffBy }) => (
              <li key={zoneId}>
                {t('signOff', {
                  zone: name ? `${zoneId} ${name}` : zoneId,
                  missionId,
                  signedOffBy,
                })}
              </li>
            ))}
          </ul>
        </Notice>
      )}
    </div>
  );
}
