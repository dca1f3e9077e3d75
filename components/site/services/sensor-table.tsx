import { clsx } from 'clsx';
import { useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { Icon } from '@/components/site/icon';
import { Mark } from '@/components/site/picture';

const icons = { yes: 'check', maybe: 'wave', no: 'close' } as const;
const sensors = ['camera', 'thermal', 'magnetometer'] as const;
const rows = [
  { object: 'shell', camera: 'yes', thermal: 'yes', magnetometer: 'yes' },
  { object: 'mine', camera: 'maybe', thermal: 'maybe', magnetometer: 'no' },
  { object: 'buried', camera: 'no', thermal: 'no', magnetometer: 'yes' },
  { object: 'hidden', camera: 'no', thermal: 'no', magnetometer: 'no' },
] as const;

/** Which sensor sees which object of the cross-section. On a phone each row stacks. */
export function SensorTable(): ReactElement {
  const text = useMessages().droneDetection.sensors;
  return (
    <table className="w-full table-fixed text-left">
      <thead className="max-sm:sr-only">
        <tr className="border-b border-ink text-sm *:pb-4 *:font-medium">
          <th scope="col" className="w-2/5 lg:w-[51.25%]">
            {text.object}
          </th>
          {sensors.map((sensor) => (
            <th key={sensor} scope="col">
              {text.names[sensor]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr
            key={row.object}
            className="border-b border-line max-sm:grid max-sm:gap-2 max-sm:py-5 sm:*:py-6"
          >
            <th scope="row" className="pr-4 font-medium lg:text-lg">
              <span className="flex items-center gap-4">
                <Mark number={index + 1} />
                {text.objects[row.object]}
              </span>
            </th>
            {sensors.map((sensor) => (
              <td key={sensor}>
                <span
                  className={clsx(
                    'flex items-center gap-2',
                    row[sensor] === 'yes' ? 'font-medium text-accent' : 'text-muted',
                  )}
                >
                  <span aria-hidden="true" className="w-1/2 pl-10 font-normal text-muted sm:hidden">
                    {text.names[sensor]}
                  </span>
                  <Icon name={icons[row[sensor]]} />
                  {text.verdicts[row[sensor]]}
                </span>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
