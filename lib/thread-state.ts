import type { MessagePort } from 'node:worker_threads';

/** Whether this code runs in one of our worker threads. Only thread.ts sets it. */
export const thread: { isWorker: boolean; relay?: MessagePort } = { isWorker: false };
