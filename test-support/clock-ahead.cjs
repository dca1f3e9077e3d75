// Loaded into a server under test, so that a time limit passes without being waited for. Its clock,
// and the embedded database's, start CLOCK_AHEAD_MS ahead, and each SIGUSR2 adds a minute.
const { now } = Date;
let aheadMs = Number(process.env.CLOCK_AHEAD_MS ?? 0);
Date.now = () => now() + aheadMs;
process.on('SIGUSR2', () => (aheadMs += 60_000));
