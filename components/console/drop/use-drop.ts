import { useLocale, useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { noteUnfinished, useReportOutcome } from '@/components/console/data/save-log';
import { FileSender, unwatched, type Sending } from '@/components/console/data/send-file';
import { randomId, useSave } from '@/components/console/data/use-save';
import { useFileFailure } from '@/components/console/imports/use-file-failure';
import { ApiError, createApi, type Api } from '@/lib/api/client';
import { MAX_BYTES } from '@/lib/formats/limits';
import type { FlightSettings } from '@/lib/records/schemas/flight';
import { flightName, mayBeFinds } from './destinations';
import { isIdentifying, isSettled, type Dropped, type LogAnswers } from './dropped';

const byName = new Intl.Collator('en', { numeric: true });

const namesOf = (files: Dropped[]): string =>
  [...new Set(files.map(({ sender }) => sender.file.name))].join(', ');

export interface Drop {
  files: Dropped[];
  /** Returns the key of the first. A drop that is finished is cleared away. */
  add(files: File[]): string | undefined;
  update(key: string, change: Partial<Dropped>): void;
  /** The operator says what a file is, or where it goes. What was answered about it lapses. */
  choose(key: string, choice: Pick<Dropped, 'kind' | 'to'>): void;
  sendLog(file: Dropped, flight: string | FlightSettings): void;
  /** Takes up a file that stopped, with the answers to its question if it had one. */
  retry(file: Dropped, answers?: LogAnswers): void;
  leaveOut(file: Dropped): void;
}

/** Identifies dropped files and sends the logs among them, one after another. */
export function useDrop(missionId: string): Drop {
  const t = useTranslations('drop');
  const plainApi = createApi(useLocale());
  const failureOf = useFileFailure();
  const report = useReportOutcome();
  const { save } = useSave({ inline: true, queue: 'logs' });
  const [files, setFiles] = useState<Dropped[]>([]);
  const latest = useRef(files);
  const identifying = useRef(Promise.resolve());
  const isOpen = useRef(true);
  const params = { id: missionId };

  function replace(next: Dropped[]): void {
    latest.current = next.map((one) =>
      mayBeFinds(one, next) ? { ...one, kind: undefined, to: undefined } : one,
    );
    setFiles(latest.current);
  }
  function update(key: string, change: Partial<Dropped>): void {
    replace(latest.current.map((one) => (one.key === key ? { ...one, ...change } : one)));
  }
  function fresh(file: File): Dropped {
    return { key: randomId(), sender: new FileSender(missionId, file), state: 'waiting' };
  }
  function watch(key: string): typeof unwatched {
    const onProgress = ({ step, share }: Sending): void => update(key, { state: step, share });
    return { ...unwatched, onProgress };
  }
  function stop(key: string, error: unknown): void {
    const refusal = error instanceof ApiError ? error.refusal : {};
    if (refusal.code === 'dig-sheet')
      update(key, { state: 'open', kind: undefined, listId: String(refusal.listId) });
    else update(key, { state: 'stopped', stop: { ...failureOf(error), refusal } });
  }

  // What is being stored goes on after the screen has closed, and the tray tells how it ended.
  const reportUnstored = useEffectEvent(() => {
    const unstored = latest.current.filter(
      (one) => one.state === 'open' || one.state === 'stopped' || isIdentifying(one),
    );
    for (const { sender } of unstored) sender.release(plainApi);
    const what = namesOf(unstored);
    if (what) report(randomId(), { what, state: 'refused', why: t('dropAgain') });
  });
  useEffect(() => {
    isOpen.current = true;
    return () => {
      isOpen.current = false;
      // Strict Mode mounts it again at once.
      queueMicrotask(() => isOpen.current || reportUnstored());
    };
  }, []);

  const unfinished = namesOf(files.filter((one) => !isSettled(one)));
  const cutShort = t('cutShort');
  useEffect(() => {
    if (unfinished) return noteUnfinished({ what: unfinished, why: cutShort });
  }, [unfinished, cutShort]);

  const isUnfinished = unfinished !== '';
  useEffect(() => {
    if (!isUnfinished) return;
    const warn = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', warn);
    return () => window.removeEventListener('beforeunload', warn);
  }, [isUnfinished]);

  async function identify({ key, sender }: Dropped): Promise<void> {
    if (sender.file.size > MAX_BYTES) throw new ApiError(413, { code: 'too-large' });
    const identity = await sender.send(plainApi, watch(key), ({ body, upload }) =>
      plainApi('POST /missions/{id}/identify', { params, query: { upload }, body }),
    );
    const kind = identity.kind === 'unknown' ? undefined : identity.kind;
    update(key, { state: 'open', identity, kind });
    // What a log holds besides its track gets a row of its own, so that it is not lost unseen.
    if (kind !== 'track' || !(identity.hasFinds || identity.hasZones)) return;
    const rest: Dropped = {
      ...fresh(sender.file),
      state: 'open',
      identity,
      kind: identity.hasFinds ? 'results' : 'zones',
    };
    replace(latest.current.flatMap((one) => (one.key === key ? [one, rest] : one)));
  }
  function identifyInTurn(file: Dropped): void {
    update(file.key, { state: 'waiting', stop: undefined });
    identifying.current = identifying.current
      .then(() => (isOpen.current ? identify(file) : undefined))
      .catch((error: unknown) => stop(file.key, error));
  }

  async function deliver(api: Api, file: Dropped, log: NonNullable<Dropped['log']>): Promise<void> {
    const { key, sender } = file;
    const { flight } = log;
    const flown = await sender.send(api, watch(key), async ({ body, upload }) => {
      const query = { ...log.answers, upload, filename: sender.file.name };
      if (typeof flight === 'string') {
        const track = await api('PUT /flights/{id}/track', { params: { id: flight }, query, body });
        return { flightId: flight, track };
      }
      const { id, track } = await api('POST /missions/{id}/logs', {
        params,
        query: {
          ...query,
          flight: JSON.stringify({ ...flight, name: flightName(query.filename) }),
        },
        body,
        idempotencyKey: log.key,
      });
      return { flightId: id, track };
    });
    sender.release(api);
    update(key, { state: 'done', flown });
  }
  async function send(file: Dropped, log: NonNullable<Dropped['log']>): Promise<void> {
    const { state } = latest.current.find(({ key }) => key === file.key) ?? {};
    if (state !== 'open' && state !== 'stopped') return;
    const to = typeof log.flight === 'string' ? log.flight : log.flight.sensor;
    update(file.key, { state: 'waiting', stop: undefined, to, log });
    let failure: unknown;
    const saved = await save(t('savingLog', { filename: file.sender.file.name }), (api) =>
      deliver(api, file, log).catch((error: unknown) => Promise.reject((failure = error))),
    );
    if (!saved) stop(file.key, failure);
  }

  return {
    files,
    update,
    add(chosen) {
      const added = chosen.toSorted((a, b) => byName.compare(a.name, b.name)).map(fresh);
      if (added.length === 0) return undefined;
      replace([...(latest.current.every(isSettled) ? [] : latest.current), ...added]);
      added.forEach(identifyInTurn);
      return added[0]?.key;
    },
    choose: (key, choice) =>
      update(key, {
        to: undefined,
        ...choice,
        ...(choice.kind && { isKindSaid: true }),
        state: 'open',
        stop: undefined,
        log: undefined,
      }),
    sendLog: (file, flight) => void send(file, { flight, answers: {}, key: randomId() }),
    retry(file, answers) {
      if (!file.log) return identifyInTurn(file);
      void send(file, { ...file.log, answers: { ...file.log.answers, ...answers } });
    },
    leaveOut({ key, sender }) {
      sender.release(plainApi);
      update(key, { state: 'left', stop: undefined });
    },
  };
}
