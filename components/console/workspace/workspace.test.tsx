/** @jest-environment jsdom */
import { expect, jest, test } from '@jest/globals';
import { render, screen, within } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { NextIntlClientProvider } from 'next-intl';
import { catalogues } from '@/lib/i18n/catalogues';

let address = '';
jest.unstable_mockModule('next/navigation', () => ({
  useSearchParams: () => new URLSearchParams(address),
}));
jest.unstable_mockModule('@/components/console/kit/data/use-api-query', () => ({
  useApiQuery: (_route, _input, { initial }) => ({ data: initial }),
}));
jest.unstable_mockModule('./mission-map', () => ({
  MissionMap: ({ layers }) => layers.map(({ Layer }, index) => <Layer key={index} />),
}));
const { combineFeatures } = await import('./feature');
const { MissionWorkspace } = await import('./workspace');

const says = (text) =>
  function Part({ id = '' }) {
    return <p>{`${text} ${id}`}</p>;
  };

const planning = {
  stage: { name: 'plan', Status: says('to plan'), lists: ['zones'] },
  lists: { zones: { List: says('zone list') } },
  layers: [{ load: async () => says('zone layer') }],
  inspectors: { Z: says('inspecting') },
  slots: { tools: says('zone tool'), overview: says('figures') },
};
const digging = {
  stage: {
    name: 'dig',
    Status: says('to dig'),
    lists: ['digLists', 'zones'],
    hasBegun: ({ mission }) => mission.isDug,
    slots: { tools: says('dig tool'), overview: null },
  },
  lists: { digLists: { List: says('dig lists'), staffOnly: true } },
};

function show(query, { features = [planning, digging], canChange = true, isDug = false } = {}) {
  address = query;
  const view = { mission: { id: 'M-001', isDug }, zones: [], summary: {}, ignored: {}, canChange };
  render(
    <NextIntlClientProvider locale="en" messages={catalogues.en}>
      <MissionWorkspace view={view} features={combineFeatures(features)} />
    </NextIntlClientProvider>,
  );
}

const shownOf = (...texts) => texts.filter((text) => screen.queryByText(text));

test('a feature’s stage, list, layer, inspector and tool all appear', async () => {
  show('chosen=Z-001');
  await screen.findByText('zone layer');
  const parts = ['to plan', 'to dig', 'zone list', 'inspecting Z-001', 'zone tool'];
  expect(shownOf(...parts)).toEqual(parts);
});

test('a stage’s own slots take the place of the features’ until it is left', async () => {
  show('', { isDug: true });
  await screen.findByText('zone layer');
  const parts = ['zone tool', 'figures', 'dig tool', 'dig lists'];
  expect(shownOf(...parts)).toEqual(['dig tool', 'dig lists']);
  const stages = within(screen.getByRole('navigation', { name: 'Stages' }));
  await userEvent.click(stages.getByRole('link', { name: /Plan/ }));
  expect(shownOf(...parts)).toEqual(['zone tool', 'figures']);
});

test('a client gets neither tools nor the lists for staff', async () => {
  show('stage=dig&tab=digLists', { canChange: false });
  await screen.findByText('zone layer');
  expect(shownOf('dig tool', 'dig lists', 'zone list')).toEqual(['zone list']);
});

test('a map that lacks one layer is not shown as if it were whole', async () => {
  const broken = { layers: [{ load: () => Promise.reject(new Error('Offline')) }] };
  show('', { features: [planning, broken] });
  await screen.findByRole('button', { name: 'Try again' });
  expect(shownOf('zone layer', 'zone list')).toEqual(['zone list']);
});
