import { useLocale, useTranslations } from 'next-intl';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import {
  noteUnfinished,
  useLeaveWarning,
  useReportOutcome,
} from '@/components/console/kit/data/provider';
import { randomId, useSave } from '@/components/console/kit/data/use-save';
import {
  FileSender,
  noProgress,
  useFileFailure,
  type SendProgress,
} from '@/components/console/kit/files/send-file';
import { ApiError, createApi, isPassing, type Api } from '@/lib/api/client';
import { logLimits } from '@/lib/formats/limits';
import type { FlightSettings } from '@/lib/records/schemas/flight';
import { flightName, mayBeFinds } from './destinations';
import { isIdentifying, isJob, isSettled, type DroppedFile, type LogAnswers } from './dropped-file';
import { sortOutPhotos, trackOfPhotos } from './photo-folders';
import { isTiff, sendMosaic } from './send-mosaic';

const byName = new Intl.Collator('en', { numeric: true });

const namesOf = (files: DroppedFile[]): string =>
  [...new Set(files.map(({ sender }) => sender.file.name))].join(', ');

export interface Drop {
  files: DroppedFile[];
  /** Returns the key of the first. A drop that is finished is cleared away. */
  add(files: File[]): string | undefined;
  update(key: string, change: Partial<DroppedFile>): void;
  /** The operator says what a file is, or where it goes. What was answered about it lapses. */
  choose(key: string, choice: Pick<DroppedFile, 'kind' | 'to'>): void;
  /** Sends a log or a mosaic. */
  store(file: DroppedFile, flight: string | FlightSettings): void;
  /** Takes up a file that stopped, with the answers to its question if it had one. */
  retry(file: DroppedFile, answers?: LogAnswers): void;
  leaveOut(file: DroppedFile): void;
}

/** Identifies dropped files and sends the logs and mosaics among them, one after another. */
export function useDrop(missionId: string): Drop {
  const t = useTranslations('drop');
  const plainApi = createApi(useLocale());
  const failureOf = useFileFailure();
  const report = useReportOutcome();
  const { save } = useSave({ inline: true, queue: 'logs' });
  const [files, setFiles] = useState<DroppedFile[]>([]);
  const latest = useRef(files);
  const identifying = useRef(Promise.resolve());
  const isOpen = useRef(true);
  const params = { id: missionId };

  function replace(next: DroppedFile[]): void {
    latest.current = next.map((one) =>
      mayBeFinds(one, next) ? { ...one, kind: undefined, to: undefined } : one,
    );
    setFiles(latest.current);
  }
  function update(key: string, change: Partial<DroppedFile>): void {
    replace(latest.current.map((one) => (one.key === key ? { ...one, ...change } : one)));
  }
  function fresh(file: File): DroppedFile {
    const sender = new FileSender(missionId, file, { isNamedAfterReload: true });
    return { key: randomId(), sender, state: 'waiting' };
  }
  function watch(key: string): typeof noProgress {
    const onProgress = ({ step, share }: SendProgress): void => update(key, { state: step, share });
    return { ...noProgress, onProgress };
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

  // A file that has become a job is safe on the server, and one that was refused for good cannot go on.
  const unfinished = namesOf(
    files.filter((one) => !isSettled(one) && !isJob(one) && !one.stop?.isFinal),
  );
  const cutShort = t('cutShort');
  useEffect(() => {
    if (unfinished) return noteUnfinished({ what: unfinished, why: cutShort });
  }, [unfinished, cutShort]);

  useLeaveWarning(unfinished !== '');

  async function readPhotos({ key, sender }: DroppedFile, all: File[]): Promise<void> {
    const { gpx, ...photos } = await trackOfPhotos(all, (share) =>
      update(key, { state: 'preparing', share }),
    );
    const log = fresh(new File([gpx], sender.file.name)).sender;
    const identity = { kind: 'track', hasZones: false, hasFinds: false } as const;
    const tooFew = { text: t('photos.tooFew'), refusal: {}, isFinal: true };
    if (photos.placed < 2) update(key, { photos, state: 'stopped', stop: tooFew });
    else update(key, { photos, sender: log, state: 'open', identity, kind: 'track' });
  }
  async function identify(file: DroppedFile): Promise<void> {
    const { key, sender, photoFiles } = file;
    if (photoFiles) return readPhotos(file, photoFiles);
    if (await isTiff(sender.file)) {
      const identity = { kind: 'mosaic', hasZones: false, hasFinds: false } as const;
      return update(key, { state: 'open', identity, kind: 'mosaic' });
    }
    if (sender.file.size > logLimits.megabytes * 2 ** 20)
      throw new ApiError(413, { code: 'too-large' });
    const identity = await sender.send(plainApi, watch(key), ({ body, upload }) =>
      plainApi('POST /missions/{id}/identify', { params, query: { upload }, body }),
    );
    const kind = identity.kind === 'unknown' ? undefined : identity.kind;
    update(key, { state: 'open', identity, kind });
    // What a log holds besides its track gets a row of its own, so that it is not lost unseen.
    if (kind !== 'track' || !(identity.hasFinds || identity.hasZones)) return;
    const rest: DroppedFile = {
      ...fresh(sender.file),
      state: 'open',
      identity,
      kind: identity.hasFinds ? 'results' : 'zones',
    };
    replace(latest.current.flatMap((one) => (one.key === key ? [one, rest] : one)));
  }
  function queueIdentifying(file: DroppedFile): void {
    update(file.key, { state: 'waiting', stop: undefined });
    identifying.current = identifying.current
      .then(() => (isOpen.current ? identify(file) : undefined))
      .catch((error: unknown) => stop(file.key, error));
  }

  async function deliver(
    api: Api,
    file: DroppedFile,
    log: NonNullable<DroppedFile['log']>,
  ): Promise<void> {
    const { key, sender } = file;
    const { flight } = log;
    if (file.kind === 'mosaic') {
      const { id, progress } = await sendMosaic(api, missionId, file, log, watch(key));
      return update(key, { state: 'reading', share: progress ?? 0, layerId: id });
    }
    const flown = await sender.send(api, watch(key), async ({ upload, ...sent }) => {
      const query = { ...log.answers, upload, filename: sender.file.name };
      if (typeof flight === 'string') {
        const track = await api('PUT /flights/{id}/track', {
          params: { id: flight },
          query,
          ...sent,
        });
        return { flightId: flight, track };
      }
      const { id, track } = await api('POST /missions/{id}/logs', {
        params,
        query: {
          ...query,
          flight: JSON.stringify({ ...flight, name: flightName(query.filename) }),
        },
        ...sent,
        idempotencyKey: log.key,
      });
      return { flightId: id, track };
    });
    sender.release(api);
    update(key, { state: 'done', flown });
  }
  async function send(file: DroppedFile, log: NonNullable<DroppedFile['log']>): Promise<void> {
    const { state } = latest.current.find(({ key }) => key === file.key) ?? {};
    if (state !== 'open' && state !== 'stopped') return;
    const to = typeof log.flight === 'string' ? log.flight : log.flight.sensor;
    update(file.key, { state: 'waiting', stop: undefined, to, log });
    let failure: unknown;
    const saved = await save(
      t(file.kind === 'mosaic' ? 'savingMosaic' : 'savingLog', { filename: file.sender.file.name }),
      (api) => deliver(api, file, log).catch((error: unknown) => Promise.reject((failure = error))),
    );
    if (saved) return;
    stop(file.key, failure);
    // The flight that was made for a refused mosaic is gone, so the next try must make another.
    if (file.kind === 'mosaic' && !isPassing(failure))
      update(file.key, { log: { ...log, key: randomId() } });
  }

  return {
    files,
    update,
    add(chosen) {
      const { folders, others } = sortOutPhotos(chosen);
      const added = [
        ...Array.from(folders, ([name, photoFiles]) => ({
          ...fresh(new File([], name)),
          photoFiles,
        })),
        ...others.toSorted((a, b) => byName.compare(a.name, b.name)).map(fresh),
      ];
      if (added.length === 0) return undefined;
      replace([...(latest.current.every(isSettled) ? [] : latest.current), ...added]);
      added.forEach(queueIdentifying);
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
    store: (file, flight) => void send(file, { flight, answers: {}, key: randomId() }),
    retry(file, answers) {
      if (!file.log) return queueIdentifying(file);
      void send(file, { ...file.log, answers: { ...file.log.answers, ...answers } });
    },
    leaveOut({ key, sender }) {
      sender.release(plainApi);
      update(key, { state: 'left', stop: undefined });
    },
  };
}
