import type { Values } from '@/lib/formats/storable';
import { parseDecimal } from '@/lib/geo/angle';

// Reads a magnetic pick's amplitude and moment. A heading must name its unit: a bare "Amplitude" is
// as often in millivolts or nT/m, and "Mag (nT)" is the whole field.

export const sizeFields = ['amplitudeNt', 'momentAm2'] as const;
export type SizeField = (typeof sizeFields)[number];

const QUALIFIER =
  '(?:est|estimated|fit|fitted|model|total|target|anomaly|signal|residual|magnetic|mag|dipole|tmi|max|peaktopeak|peak|p2p|pp|аномалії|магнітний|дипольний|magnetico|magnético)';

interface Size {
  heading: RegExp;
  /** How many nT, or A·m², each unit is. */
  units: Map<string, number>;
}

function size(names: string, units: Record<string, number>): Size {
  const unit = Object.keys(units).join('|');
  return {
    heading: new RegExp(`^${QUALIFIER}{0,3}(?:${names})${QUALIFIER}{0,2}(?:in)?(?:${unit})$`),
    units: new Map(Object.entries(units)),
  };
}

const SIZES: Record<SizeField, Size> = {
  amplitudeNt: size('amplitude|amplitud|ampl?|anomaly|peak|peaktopeak|p2p|амплітуда|амплитуда', {
    ...{ мктл: 1000, μt: 1000, ut: 1000, pt: 0.001 },
    ...{ nt: 1, нтл: 1, nanotesla: 1, gamma: 1, gammas: 1 },
  }),
  momentAm2: size('momento?|момент', { mam2: 0.001, am2: 1, ам2: 1, emu: 0.001 }),
};

function plain(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_()[\],.·⋅*^-]/g, '');
}

export function isSizeField(name: string): name is SizeField {
  return name === 'amplitudeNt' || name === 'momentAm2';
}

/** `units` is a table's row of units, by heading. */
export function sizeColumn(
  field: SizeField,
  names: string[],
  units: Record<string, string | undefined> = {},
): string | undefined {
  const fits = (text: string): boolean =>
    text.length < 80 && SIZES[field].heading.test(plain(text));
  return names.find((name) => fits(name) || (units[name] && fits(name + units[name])));
}

/**
 * Reads a column as nT or A·m², which a heading without a unit is taken to mean. The sign is dropped,
 * since a trough is as strong as a peak.
 */
export function sizeReader(field: SizeField, heading: string): (value: unknown) => number | null {
  const { units } = SIZES[field];
  const words = heading.split(/[^\p{L}\d·⋅*^.²]+|(?<=\p{Ll})(?=\p{Lu}\p{Ll})/u).map(plain);
  const isKnown = SIZES[field].heading.test(plain(heading));
  const [, ofColumn = 1] =
    [...units].find(([unit]) =>
      isKnown ? plain(heading).endsWith(unit) : words.at(-1) === unit || words.at(-2) === unit,
    ) ?? [];

  return (value) => {
    let [number, factor]: [number | null, number | undefined] = [null, ofColumn];
    if (typeof value === 'number') number = value;
    else if (typeof value === 'string' && value.length < 40) {
      number = parseDecimal(value);
      if (number === null) {
        const [, digits = '', unit = ''] = /^[-+−±]?([\d.,]+) ?(\p{L}.*)?$/u.exec(value) ?? [];
        number = parseDecimal(digits);
        if (unit) factor = units.get(plain(unit));
      }
    }
    if (number === null || !factor || !Number.isFinite(number * factor)) return null;
    return Math.abs(factor === 1 ? number : Number((number * factor).toPrecision(12)));
  };
}

/** The size that one of these attributes plainly states. */
export function sizeAmong(field: SizeField, attributes: Values = {}): number | null {
  const name = sizeColumn(field, Object.keys(attributes));
  return name === undefined ? null : sizeReader(field, name)(attributes[name]);
}
