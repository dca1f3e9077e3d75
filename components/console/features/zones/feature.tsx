import { clsx } from 'clsx';
import { Pentagon } from 'lucide-react';
import { useTranslations } from 'next-intl';
import type { ReactElement } from 'react';
import { Status } from '@/components/console/kit/status';
import { Area, ClearTerms, Declared, Percent } from '@/components/console/kit/values';
import { useWorkspace, type Sketch } from '@/components/console/workspace/context';
import type { Feature } from '@/components/console/workspace/feature';
import { MapTool } from '@/components/console/workspace/map-panel';
import { Empty } from '@/components/ui/panel';
import { Table, TableHead } from '@/components/ui/table';
import { ZoneDialog } from './zone-dialog';
import { ZoneInspector } from './zone-inspector';

function ZonesList(): ReactElement {
  const { zones, chosen, choose, canChange } = useWorkspace();
  const t = useTranslations();
  if (zones.length === 0)
    return (
      <Empty
        title={t('console.zones.none')}
        text={canChange ? t('mission.zone.noneText') : undefined}
      />
    );
  return (
    <>
      <Table label={t('mission.tabs.zones')} className="min-h-0 flex-1">
        <TableHead
          columns={[
            t('mission.fields.id'),
            t('mission.fields.status'),
            t('mission.fields.scanned'),
          ]}
        />
        <tbody className="whitespace-nowrap">
          {zones.map(({ id, name, status, areaM2, scannedShare, ...terms }) => (
            <tr
              key={id}
              onClick={({ detail }) => choose(id, { focus: detail === 0 })}
              className={clsx(
                'h-14 cursor-pointer hover:bg-raised',
                id === chosen && 'bg-raised shadow-[inset_2px_0_var(--color-accent)]',
              )}
            >
              <th scope="row">
                <button
                  type="button"
                  aria-current={id === chosen || undefined}
                  className="min-h-6 cursor-pointer font-medium text-accent hover:underline"
                >
                  {id}
                </button>
                <span className="block max-w-24 truncate text-xs font-normal text-muted xl:max-w-32">
                  {name}
                </span>
              </th>
              <td>
                <Status status={status} />
                <ClearTerms zone={{ status, ...terms }} />
              </td>
              <td>
                {terms.workPending ? (
                  <span className="text-muted">{t('mission.zone.notCurrent')}</span>
                ) : (
                  <>
                    <Percent value={scannedShare} />
                    {scannedShare > 0 && <Declared basis={terms.basis} />}
                  </>
                )}
                <span className="block text-xs text-muted">
                  <Area m2={areaM2} />
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      <p className="border-t border-line px-4 py-3 text-xs leading-relaxed text-muted">
        {t('console.zones.clearMeaning')}
      </p>
    </>
  );
}

function AddZoneTool(): ReactElement {
  const t = useTranslations('mission.map');
  const { draw } = useWorkspace();
  const dialog: Sketch['dialog'] = (corners, close) => (
    <ZoneDialog corners={corners} onClose={close} />
  );
  return (
    <MapTool icon={Pentagon} onClick={() => draw({ shape: 'area', dialog })}>
      {t('addZone')}
    </MapTool>
  );
}

export const zonesFeature: Feature = {
  lists: { zones: { List: ZonesList } },
  layers: [{ load: async () => (await import('./zones-layer')).ZonesLayer }],
  inspectors: { Z: ZoneInspector },
  slots: { tools: AddZoneTool },
};
