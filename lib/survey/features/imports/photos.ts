import { posix } from 'node:path';
import { AppError, isAppError } from '@/lib/errors/app-error';
import { phrase, type Phrase } from '@/lib/errors/phrase';
import type { SurveyFile } from '@/lib/formats/read-survey-file';
import { excerpt } from '@/lib/formats/storable';
import { photoLimits } from '@/lib/records/file-vocabulary';
import type { ImportAnswer } from '@/lib/records/schemas/import';
import { putPicture, type StoredPicture } from '@/lib/survey/store/photos';

const MISSING_LISTED = 1000;

/** A photo of the detection in this row of the file. */
export interface RowPhoto {
  row: number;
  picture: StoredPicture;
  filename: string;
}

export type PhotoReport = Pick<ImportAnswer, 'photos' | 'missingPhotos' | 'missingPhotoCount'>;

function orCause(reading: Promise<StoredPicture>): Promise<StoredPicture | Phrase> {
  return reading.catch((error: unknown) => {
    if (!isAppError(error) || !error.particulars.key) throw error;
    return phrase(error.particulars.key, error.particulars.values);
  });
}

/** Stores the photos that a file's rows name. One that cannot be had is reported, and its row is still imported. */
export async function photosOfFile({
  detections,
  namedPhotos,
  pictures,
}: SurveyFile): Promise<{ rowPhotos: RowPhoto[]; report: PhotoReport }> {
  if (pictures.size > photoLimits.perImport)
    throw new AppError('too-large', { key: 'photos.tooManyFiles', values: photoLimits });
  const read = new Map<string, StoredPicture | Phrase>([['ambiguous', phrase('photos.ambiguous')]]);
  for (const [path, bytes] of pictures) read.set(path, await orCause(putPicture(bytes)));

  const rowPhotos: RowPhoto[] = [];
  const missing: PhotoReport['missingPhotos'] = [];
  for (const { row, name, path } of namedPhotos) {
    const found = read.get(path) ?? phrase('photos.missing');
    if ('hash' in found)
      rowPhotos.push({ row, picture: found, filename: excerpt(posix.basename(path)) });
    else missing.push({ ref: detections[row]?.ref ?? null, name: excerpt(name), reason: found });
  }
  const missingPhotos = missing.slice(0, MISSING_LISTED);
  return {
    rowPhotos,
    report: { photos: rowPhotos.length, missingPhotos, missingPhotoCount: missing.length },
  };
}
