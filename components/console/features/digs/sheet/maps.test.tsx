import { expect, test } from '@jest/globals';
import { renderToStaticMarkup } from 'react-dom/server';
import { movedBy } from '@/lib/geo/offset';
import { translator } from '@/lib/i18n/catalogues';
import { CloseUp, CloseUpGround, closeUpPlane } from './maps';

const at = (eastM, northM, searchRadiusM = 1) => ({
  ...movedBy({ lat: 49, lon: 36 }, eastM, northM),
  searchRadiusM,
});

test('a close-up draws every hazard that reaches its view, in few paths, and no other', () => {
  const entry = { ...at(0, 0), targetId: 'T-001', findings: [] };
  const crowd = Array.from({ length: 100 }, (_, n) => at(1 + (n % 10), 1 + Math.floor(n / 10)));
  const [corner, wide, far] = [{ ...at(-14, -14), isLive: true }, at(40, 0, 30), at(40, 0)];
  const list = {
    entries: [entry],
    neighbours: [...crowd, corner, wide, far],
    gaps: [],
    exclusions: [],
  };
  const around = { entry, ground: [] };
  const sheet = { list, targets: [around] };
  const plane = closeUpPlane(sheet);
  const shared = renderToStaticMarkup(<CloseUpGround {...{ sheet, plane }} />);
  const closeUp = renderToStaticMarkup(<CloseUp {...{ around, plane }} t={translator('en')} />);

  const used = [...closeUp.matchAll(/href="#(.+?)"/g)].map(([, id]) => id);
  const drawn = used.map((id) => shared.split(`id="${id}"`)[1].split('</g>')[0]).join('');
  expect(drawn.match(/m0-4\.5/g)).toHaveLength(101);
  expect(drawn).toContain('M-70 70m0-6.5');
  expect(drawn.match(/<path/g).length).toBeLessThan(20);
});
