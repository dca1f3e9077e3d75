import type { Row } from '@/lib/formats/table/row';
import { childText, xmlRecords, type Element } from './xml';

/** A GPX file's track points, or its route points, as the rows of a table. */
export function* gpxTrackRows(xml: string, point: 'trkpt' | 'rtept'): Generator<Row> {
  yield { number: 0, cells: ['lat', 'lon', 'time', 'ele', 'fix'] };
  let segment: Element | undefined;
  let number = 0;
  for (const element of xmlRecords(xml, [point], ['extensions'])) {
    if (!element) {
      yield { number, cells: [] };
      continue;
    }
    const { lat, lon } = element.attributes;
    const [time, ...values] = ['time', 'ele', 'fix'].map(
      (name) => childText(element, name) || undefined,
    );
    const startsLine = element.parent !== segment;
    segment = element.parent;
    // A route's times say when it was drawn, or when it is to be flown.
    yield {
      number: ++number,
      cells: [lat, lon, point === 'trkpt' ? time : undefined, ...values],
      startsLine,
    };
  }
}
