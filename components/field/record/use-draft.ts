import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useField } from '@/components/field/context';
import {
  draftKey,
  keepDraft,
  readDrafts,
  readPhotos,
  type DraftPlace,
  type Waiting,
} from '@/components/field/store/outbox';
import { fieldsOf, type Fields } from './read-form';

interface Filled {
  fields: Fields;
  photos: ArrayBuffer[];
}

interface DraftState {
  /** `null` until the store has been read. */
  filled: Filled | null;
  /** The phone refused the last change, so it would not survive the app being closed. */
  unstored: boolean;
  /** With any photo that has arrived since the screen was last drawn. */
  latest(): Filled;
  setFields(fields: Fields): void;
  setPhotos(change: (photos: ArrayBuffer[]) => ArrayBuffer[]): void;
}

/**
 * A form that is stored at each change, because a phone may close the app to run its camera.
 * A correction starts as the `refused` finding, with its photos.
 */
export function useFindingDraft(place: DraftPlace, refused?: Waiting): DraftState {
  const key = draftKey(place);
  const pass = useField().account?.pass;
  const [filled, setFilled] = useState<Filled | null>(null);
  const [unstored, setUnstored] = useState(false);
  // A photo arrives a moment after it was chosen, and must not undo what was typed meanwhile.
  const latest = useRef<Filled>({ fields: {}, photos: [] });

  const read = useEffectEvent(async (): Promise<Filled> => {
    const draft = (await readDrafts()).find((one) => draftKey(one) === key);
    const photos = (await readPhotos(key)) ?? (refused && (await readPhotos(refused.finding.id)));
    const fields = draft?.fields ?? (refused ? fieldsOf(refused.finding) : {});
    return { fields, photos: photos ?? [] };
  });
  useEffect(() => {
    void read().then((stored) => setFilled((latest.current = stored)));
  }, [key]);

  function change(fields: Fields, photos?: ArrayBuffer[]): void {
    const { current } = latest;
    latest.current = { fields: { ...current.fields, ...fields }, photos: photos ?? current.photos };
    setFilled(latest.current);
    keepDraft({ ...place, pass, fields: latest.current.fields }, photos).then(
      () => setUnstored(false),
      () => setUnstored(true),
    );
  }

  return {
    filled,
    unstored,
    latest: () => latest.current,
    setFields: (fields) => change(fields),
    setPhotos: (changed) => change({}, changed(latest.current.photos)),
  };
}
