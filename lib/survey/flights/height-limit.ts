import { AppError } from '@/lib/errors/app-error';
import { phrase } from '@/lib/errors/phrase';
import type { Sensor } from '@/lib/records/flight-vocabulary';

/**
 * What a sender's `maxHeightM` means for a sensor. Twice as high, a magnetometer gets an eighth of the
 * signal, so its limit must be stated, and null says that it was carried or towed.
 */
export function heightLimit(
  sensor: Sensor,
  stated: number | null | undefined,
): { maxHeightM: number | null; carried: boolean } {
  const isMagnetometer = sensor === 'magnetometer';
  if (isMagnetometer && stated === undefined)
    throw new AppError('invalid', {
      fields: [{ path: 'maxHeightM', reason: phrase('coverage.stateHeight') }],
    });
  return { maxHeightM: stated ?? null, carried: isMagnetometer && stated === null };
}
