import Sequencer from '@jest/test-sequencer';

const isLongest = ({ path }) => Number(path.endsWith('any-sequence.test.ts'));

/** With no timings yet, Jest goes by file size. The longest test would start last, and run alone. */
export default class LongestFirst extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => isLongest(b) - isLongest(a));
  }
}
