/** Stands for lib/jobs/threads.ts under Jest, whose mocks and clocks reach no other thread. */
export async function inThread(task) {
  const { runTask } = await import('@/thread');
  return runTask(JSON.parse(JSON.stringify(task)));
}
