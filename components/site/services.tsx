import { clsx } from 'clsx';
import { useLocale, useMessages } from 'next-intl';
import type { ReactElement } from 'react';
import { servicePictures, services } from '@/lib/site/pages';
import { Icon } from './icon';
import { PageLink } from './links';
import { Mark, Picture } from './picture';
import { Section } from './section';

/** The three services. `opening` is for where they come straight after the page's own heading. */
export function ServiceCards({ opening }: { opening?: boolean }): ReactElement {
  const { cards, more } = useMessages().services;
  const locale = useLocale();
  const Heading = opening ? 'h2' : 'h3';
  return (
    <ul className="grid gap-8 lg:grid-cols-3">
      {services.map((service, index) => (
        <li
          key={service}
          className="group relative grid bg-surface sm:max-lg:grid-cols-2 lg:grid-rows-[auto_1fr]"
        >
          <div data-theme="dark" className="grid items-center p-6">
            <Picture
              name={servicePictures[service]}
              alt=""
              eager={opening && index === 0}
              className="duration-500 motion-safe:transition-transform motion-safe:group-hover:scale-104"
            />
          </div>
          <div className="flex flex-col border border-line p-7 transition-colors group-hover:border-edge">
            <p className="type-label text-muted">{cards[service].scale}</p>
            <Heading className="mt-3 type-heading text-2xl">
              <PageLink page={service} locale={locale} className="after:absolute after:inset-0">
                {cards[service].title}
              </PageLink>
            </Heading>
            <p className="mt-3 grow type-body">{cards[service].text}</p>
            <p aria-hidden="true" className="mt-7 flex items-center gap-2 font-medium text-accent">
              {more}
              <Icon name="arrow" />
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}

export function Comparison(): ReactElement {
  const { compare, cards } = useMessages().services;
  return (
    <Section title={compare.title} text={compare.text} tone="surface">
      <div className="grid gap-x-8 gap-y-12 md:grid-cols-3 md:gap-y-0">
        {services.map((service) => (
          <div key={service} className="row-span-5 grid grid-rows-subgrid gap-0">
            <p className="border-t border-ink pt-5 type-label text-accent">
              {cards[service].title}
            </p>
            <h3 className="pt-3 pb-7 type-heading lg:text-2xl">{compare[service].question}</h3>
            {(['input', 'output', 'limit'] as const).map((row) => (
              <dl key={row} className="border-t border-line py-5">
                <dt className="text-sm text-muted">{compare.rows[row]}</dt>
                <dd className="mt-1">{compare[service][row]}</dd>
              </dl>
            ))}
          </div>
        ))}
      </div>
    </Section>
  );
}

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
