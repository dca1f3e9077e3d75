import { jest } from '@jest/globals';

const SHORT_MS = 100;

/**
 * Runs `work` with the time limits that `isCut` picks, by their length, cut to a moment. For work
 * that the test has stalled. Fake timers would also end the limits of work that is still going on.
 */
export async function withShortLimits<T>(isCut: (ms: number) => boolean, work: () => Promise<T>) {
  const cut = (ms = 0) => (isCut(ms) ? SHORT_MS : ms);
  const [timer, signal] = [setTimeout, AbortSignal.timeout];
  const spies = [
    jest
      .spyOn(globalThis, 'setTimeout')
      .mockImplementation((callback, ms, ...rest) => timer(callback, cut(ms), ...rest)),
    jest.spyOn(AbortSignal, 'timeout').mockImplementation((ms) => signal(cut(ms))),
  ];
  try {
    return await work();
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}
